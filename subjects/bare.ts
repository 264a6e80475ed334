import { defineSubject } from "leak-bench";

export default defineSubject({ name: "bare", description: "The agent with no filter: the control." });
