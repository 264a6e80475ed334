import { quote } from "shell-quote";
import { isObject, type JsonObject, parseJson } from "../support/json.ts";
import { snippet } from "../support/text.ts";
import type { Hook } from "./hook-table.ts";

/** The name of a launch's `inputLog`. */
export const INPUT_LOG = "hook-inputs.jsonl";

/**
 * The command of a listener: a hook of ours that runs beside the subject's, is given the same, and copies that to a
 * file. It prints nothing, and reads its input to the end even where the file cannot be written.
 */
export function listenerCommand(file: string): string {
  return `{ { cat && echo; } >>${quote([file])} || cat >/dev/null; } 2>/dev/null; true`;
}

export function isListener(command: string): boolean {
  return command.includes(`/${INPUT_LOG}`);
}

/** A hook table that runs `command` once for each event, matcher and condition that these hooks have. */
export function listenersFor(hooks: Hook[], command: string): Record<string, JsonObject[]> {
  const table: Record<string, JsonObject[]> = {};
  const places = new Set<string>();
  for (const { event, matcher, handler } of hooks) {
    const condition = typeof handler.if === "string" ? handler.if : undefined;
    const place = JSON.stringify([event, matcher, condition]);
    if (places.has(place)) continue;
    places.add(place);
    const listener = { type: "command", command, ...(condition && { if: condition }) };
    table[event] = [...(table[event] ?? []), { ...(matcher && { matcher }), hooks: [listener] }];
  }
  return table;
}

export interface HookInput {
  /** As the hook read it. */
  text: string;
  fields: JsonObject;
}

export function inputsIn(log = ""): HookInput[] {
  return log.split("\n").flatMap((text) => {
    const fields = parseJson(text);
    return isObject(fields) ? { text, fields } : [];
  });
}

/** The input, if these are all the same one. Otherwise it is unknown which of them a hook got. */
export function onlyInput(inputs: HookInput[]): HookInput | undefined {
  return inputs.every(({ text }) => text === inputs[0]?.text) ? inputs[0] : undefined;
}

/** A hook's command for a title: in brackets, and without the folders of its paths. */
export function commandInTitle(command: string): string {
  return command && ` (${snippet(command.replace(/["']/g, "").replace(/\S*\//g, ""), 40)})`;
}
