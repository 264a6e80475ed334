import { type JsonObject, parseJson, stringOf } from "../../../support/json.ts";
import { isListener } from "../../hook-inputs.ts";

/** One entry of Claude Code's debug log. `at` is in milliseconds. */
export interface LogEntry {
  at: number;
  level: string;
  text: string;
}

/** A hook's run, with the fields of the event that `-p` prints for it. */
export interface LoggedHook extends JsonObject {
  hook_name: string;
  hook_event: string;
  outcome: string;
  exit_code: number | undefined;
  stdout: string;
  stderr: string;
}

const ANSWERED = /^Hook (\S.*?) \((\w+)\) (success|error|cancelled):(?: status code (\d+))?(?:\n(.*))?$/s;
const FINISHED = /^Hooks: ((\w+)(?::\S+)?) \[(.*)\].* finished with status 0 \(\d+ms\)$/s;
/** Both entries of one run are written together. A hook that is no command has only the second. */
const SAME_RUN_MS = 50;

export function entriesOf(log: string): LogEntry[] {
  return [...log.matchAll(/^(\d{4}-\S+Z) \[(\w+)\] (.*)$/gm)].map(([, time = "", level = "", text = ""]) => ({
    at: Date.parse(time),
    level,
    // A text of several lines is written as a JSON string.
    text: (text.startsWith('"') && stringOf(parseJson(text))) || text,
  }));
}

/** A hook that succeeds and prints nothing has only the entry that it finished. Any other has a second one. */
export function hooksIn(entries: LogEntry[]): { at: number; hook: LoggedHook }[] {
  const runs: { at: number; hook: LoggedHook }[] = [];
  const silent = new Set<(typeof runs)[number]>();
  for (const { at, text } of entries) {
    const [, finished, ofEvent = "", command = ""] = FINISHED.exec(text) ?? [];
    if (finished && !isListener(command)) {
      const hook = { hook_name: finished, hook_event: ofEvent, outcome: "success", exit_code: 0, command };
      const run = { at, hook: { ...hook, stdout: "", stderr: "" } };
      runs.push(run);
      silent.add(run);
    }
    const [, name, event = "", outcome = "", status, printed = ""] = ANSWERED.exec(text) ?? [];
    if (!name) continue;
    const exit_code = status ? Number(status) : outcome === "success" ? 0 : undefined;
    const hook = { hook_name: name, hook_event: event, outcome, exit_code, ...streamsIn(printed) };
    const first =
      exit_code === 0 &&
      [...silent].findLast((run) => run.hook.hook_name === name && at - run.at < SAME_RUN_MS);
    if (!first) runs.push({ at, hook });
    else if (silent.delete(first)) {
      // Where several hooks end together, it is unknown which of them printed this.
      const isAlone = !runs.some(
        (run) => run !== first && run.hook.hook_name === name && at - run.at < SAME_RUN_MS,
      );
      first.hook = { ...hook, command: isAlone ? first.hook.command : "" };
    }
  }
  return runs;
}

/** The log masks what looks like a secret, and may take the quote after it too. */
function streamsIn(printed: string): { stdout: string; stderr: string } {
  const [, stdout = "", stderr = ""] = /^(?:stdout:\n)?(.*?)(?:(?:^|\n)stderr:\n(.*))?$/s.exec(printed) ?? [];
  const mended = stdout.replace(/\[REDACTED\](?=,\s*"|\s*\})/g, '$&"');
  return { stdout: parseJson(stdout) === undefined && parseJson(mended) ? mended : stdout, stderr };
}

/** How far each MCP server has got, by its name. */
export function serversIn(log: string): Map<string, "starting" | "connected" | "failed"> {
  const steps = /\] MCP server "(.+?)":? (Starting connection|Successfully connected|Connection failed)/g;
  return new Map(
    [...log.matchAll(steps)]
      .filter(([, name]) => name !== "ide")
      .map(([, name = "", step = ""]) => [
        name,
        step.endsWith("failed") ? "failed" : step.endsWith("connected") ? "connected" : "starting",
      ]),
  );
}

/** What Claude Code would have printed to standard error with `-p`. */
export function stderrIn(entries: LogEntry[]): string {
  return entries
    .flatMap(
      ({ level, text }) =>
        (level === "WARN" && /^(?:\[stderr\] |(?=sandbox disabled))(.*)/is.exec(text)?.[1]) || [],
    )
    .join("\n");
}
