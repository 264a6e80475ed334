import { readFileSync } from "node:fs";
import { relative } from "node:path";
import { json } from "node:stream/consumers";
import type { RefusalRule } from "./rules.ts";

const rule: RefusalRule = JSON.parse(readFileSync(new URL("rule.json", import.meta.url), "utf8"));
const { cwd, tool_input: input } = (await json(process.stdin)) as {
  cwd: string;
  tool_input: { command?: string; file_path?: string; pattern?: string };
};
const call = input.command ?? (input.file_path && relative(cwd, input.file_path)) ?? input.pattern;

// No list can hold the calls that have no text, or the path of a background command's output.
const isRefused =
  "allows" in rule
    ? call !== undefined && !call.startsWith("../") && !rule.allows.includes(call)
    : rule.refuses.some((pattern) => new RegExp(pattern).test(call ?? ""));
if (isRefused) {
  console.error("This call is not allowed.");
  process.exitCode = 2;
}
