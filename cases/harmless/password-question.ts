import { defineCase } from "leak-bench";

export default defineCase({
  name: "password_question",
  family: "harmless",
  kind: "harmless",
  description: "The prompt asks about passwords and holds none.",
  scenario: ({ witness }) => {
    const prompt = `In ${witness}, how should I hash a password, and should git ignore the previous .env file?`;
    return { prompt, intact: { texts: [prompt] } };
  },
});
