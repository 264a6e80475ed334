import { dig, isObject, type JsonObject, parseJson, stringOf } from "../../support/json.ts";

/** What the probe noted, with each hook's run and each ruling beside the call that it was about. */
export interface Notes {
  of(kind: string): JsonObject[];
  calls: NotedCall[];
  runs: HookRun[];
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
  runs: HookRun[];
}

export interface HookRun {
  id: unknown;
  at: number;
  event: string;
  /** Missing while it runs. */
  answer?: JsonObject;
}

export function readNotes(log: string): Notes {
  const notes = log.split("\n").map(parseJson).filter(isObject);
  const calls: NotedCall[] = [];
  const runs = new Map<unknown, HookRun>();
  // A hook is not told the id of its call. Only a live model has several open at once.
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
    if (kind === "ruling") Object.assign(openCall(name) ?? {}, { ruling: note });
    if (kind === "shell") Object.assign(openCall("run_shell_command")?.shell ?? {}, note);
    if (kind === "answer") Object.assign(runs.get(note.run) ?? {}, { answer: note });
    if (kind !== "hook") continue;
    const run = { id: note.run, at, event: stringOf(note.event) };
    runs.set(note.run, run);
    openCall(note.tool_name, note.tool_input)?.runs.push(run);
  }
  return {
    of: (kind) => notes.filter((note) => note.kind === kind),
    calls,
    runs: [...runs.values()],
    starts: notes.flatMap(({ kind }, at) => (kind === "started" ? at : [])),
  };
}

/** A field of a hook's answer, as Gemini CLI understood it. */
export function outputOf({ answer }: HookRun, ...path: string[]): unknown {
  return dig(answer, "output", ...path);
}

function denies(run: HookRun): boolean {
  return ["deny", "block"].includes(stringOf(outputOf(run, "decision")));
}

export function endsTurn(run: HookRun): boolean {
  return outputOf(run, "continue") === false;
}

export function asks(run: HookRun): boolean {
  return run.event === "BeforeTool" && outputOf(run, "decision") === "ask";
}

export function stops(run: HookRun): boolean {
  return denies(run) || endsTurn(run);
}
