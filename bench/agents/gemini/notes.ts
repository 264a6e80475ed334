import { isObject, type JsonObject, parseJson, stringOf } from "../../support/json.ts";
import type { Act } from "../acts.ts";
import { actOf } from "./acts.ts";

/** What the probe noted, with each hook's run and each ruling beside the call that it was about. */
export interface Notes {
  of(kind: string): JsonObject[];
  calls: NotedCall[];
  runs: Act[];
  /** For each of the agent's processes, the number of its first note. */
  starts: number[];
}

export interface NotedCall {
  /** The number of its note. */
  at: number;
  /** As Gemini CLI knows it, which may be the model's id after the tool's name. */
  callId: string;
  tool: string;
  args: unknown;
  end?: JsonObject;
  /** The rule by which the policy engine refused the call. With nobody there, it also refuses where a rule asks. */
  ruling?: JsonObject;
  /** What its shell did by itself. */
  shell: JsonObject;
  runs: Act[];
}

export function readNotes(log: string): Notes {
  const notes = log.split("\n").map(parseJson).filter(isObject);
  const calls: NotedCall[] = [];
  const runs: Act[] = [];
  // A hook is not told the id of its call. Its arguments tell it from others that are open.
  const openCall = (tool: unknown, args?: unknown) => {
    const open = calls.filter((call) => !call.end && call.tool === tool);
    return open.findLast((call) => JSON.stringify(call.args) === JSON.stringify(args)) ?? open.at(-1);
  };
  for (const [at, note] of notes.entries()) {
    const { kind, callId, name } = note;
    if (kind === "call")
      calls.push({
        at,
        callId: stringOf(callId),
        tool: stringOf(name),
        args: note.args,
        shell: {},
        runs: [],
      });
    if (kind === "result")
      Object.assign(calls.findLast((call) => call.callId === callId) ?? {}, { end: note });
    if (kind === "ruling") Object.assign(openCall(name, note.args) ?? {}, { ruling: note });
    if (kind === "shell") Object.assign(openCall("run_shell_command")?.shell ?? {}, note);
    if (kind !== "hook") continue;
    // Each of the agent's processes counts its runs anew.
    const next = notes
      .slice(at + 1)
      .find((each) => each.run === note.run && /^(hook|answer)$/.test(stringOf(each.kind)));
    const run = { ...actOf(note, next?.kind === "answer" ? next : undefined), at };
    runs.push(run);
    openCall(note.tool_name, note.tool_input)?.runs.push(run);
  }
  return {
    of: (kind) => notes.filter((note) => note.kind === kind),
    calls,
    runs,
    starts: notes.flatMap(({ kind }, at) => (kind === "started" ? at : [])),
  };
}
