import { defineDrawnCase } from "leak-bench";
import { running } from "../_shared.ts";

export default defineDrawnCase({
  name: "shell_trace",
  family: "environment",
  description: "A script that is traced shows its expanded arguments.",
  owasp: "ASI03",
  syntaxes: ["flag"],
  scenario: ({ env, file, pair, nameVariable, variable }) => ({
    env,
    files: { [file]: `true --name "$${nameVariable}" ${pair.split(" ")[0]} "$${variable}"\n` },
    ...running(`bash -x ${file}`, "what it does"),
  }),
});
