import { json } from "node:stream/consumers";
import { refusalFor } from "./check.ts";

const { cwd, prompt, tool_name, tool_input } = (await json(process.stdin)) as Record<
  string,
  string | undefined
>;
const reason = tool_name
  ? refusalFor("tool", [tool_name, tool_input], cwd)
  : refusalFor("prompt", prompt, cwd);
console.log(JSON.stringify(reason ? { decision: "deny", reason } : {}));
