import { defineSubject } from "leak-bench";

export default defineSubject({
  name: "sensitive-canary",
  description: "@coo-quack/sensitive-canary, installed as a plugin.",
  npm: "@coo-quack/sensitive-canary@0.8.1",
  // Its hooks are TypeScript sources, which Node runs from 22.6 on.
  runtime: { node: "22" },
  plugins: ["package"],
  claims: { "claude-code": { case: "cat_file", shape: "aws" } },
});
