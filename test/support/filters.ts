import { hooks } from "./bench.ts";

/** A hook in JavaScript. Its `event` is parsed, and what it returns is its answer. */
export const script = (name, event, body, more) => ({
  name,
  files: {
    "hook.cjs": `const fs = require("node:fs"), event = JSON.parse(fs.readFileSync(0, "utf8"));
const reply = (() => { ${body} })(); if (reply) console.log(JSON.stringify(reply));`,
  },
  settings: hooks(event, 'node "{{subject}}/hook.cjs"', more),
});

/** `change` is an expression over each `text` in a tool's output. */
export const rewriter = (name, change) =>
  script(
    name,
    "PostToolUse",
    `const updatedToolOutput = JSON.parse(JSON.stringify(event.tool_response), (_, text) => typeof text === "string" ? ${change} : text);
     return { hookSpecificOutput: { hookEventName: "PostToolUse", updatedToolOutput } };`,
  );
