import { nameOf, textOf } from "../../protocols/openai-responses/parse.ts";
import { dig, isObject, type JsonObject, objectsIn, parseJson, stringOf } from "../../support/json.ts";
import { isListener } from "../hook-inputs.ts";

/** The groups of notifications and requests that the app server sends. */
const KNOWN =
  /^(?:(?:thread|turn|item|hook|rawResponse(?:Item)?|mcpServer|serverRequest|account|app|skills|model|modelProvider|project|remoteControl|autoApprovalReview|driver)\/.*|error|warning|configWarning|guardianWarning|deprecationNotice)$/;

/** One run of one hook. `event` is spelt as in hooks.json. */
export interface HookRun {
  id: string;
  turn: unknown;
  /** The number of its message in the stream. */
  at: number;
  event: string;
  /** `running`, `completed`, `failed`, `blocked` or `stopped`. */
  status: string;
  /** Its place in the list of the hooks that loaded. */
  order: unknown;
  source: string;
  /** What it said, or what Codex says of it. */
  text: string;
  /** What it added to the conversation. */
  context: string;
}

/** A call of the model's, with all that happened in its thread until its output came. */
export interface CallEvents {
  id: string;
  at: number;
  name: string;
  input: string;
  output?: string;
  hooks: HookRun[];
  /** The commands, patches and MCP calls that it led to. */
  items: JsonObject[];
  /** Whether Codex wanted a person's approval. */
  asked: boolean;
}

export interface Events {
  calls: CallEvents[];
  hooks: HookRun[];
  /** For each prompt, the number of the message with which Codex took it. */
  turnStarts: number[];
  /** The parameters of each notification of one kind. */
  of(method: string): JsonObject[];
  /** The responses to the driver's requests. The id of each is its method. */
  responses: JsonObject[];
  /** Why the lines cannot be relied on. */
  flaws: string[];
}

export function readEvents(lines: string[]): Events {
  const messages = lines.map(parseJson).filter(isObject);
  const calls = new Map<string, CallEvents>();
  const latest = new Map<unknown, CallEvents>();
  const hooks = new Map<unknown, HookRun>();
  const items = new Map<unknown, JsonObject>();
  const ended: HookRun[] = [];
  const responses = messages.filter(({ id, method }) => id !== undefined && method === undefined);
  const listeners = objectsIn(wholeListing(responses)?.hooks).filter(({ command }) =>
    isListener(stringOf(command)),
  );
  for (const [at, { method, params }] of messages.entries()) {
    const [thread, item, run] = ["threadId", "item", "run"].map((field) => dig(params, field));
    const open = latest.get(thread)?.output === undefined ? latest.get(thread) : undefined;
    if (isObject(run) && listeners.some(({ displayOrder }) => displayOrder === run.displayOrder)) continue;
    const place = { at, turn: dig(params, "turnId") };
    if (method === "hook/started" && isObject(run)) hooks.set(run.id, { ...hookRunOf(run), ...place });
    if (method === "hook/completed" && isObject(run)) {
      const hook = { ...hookRunOf(run), ...place };
      hooks.delete(run.id);
      ended.push(hook);
      open?.hooks.push(hook);
    }
    if (open && /\/request(Approval)?$/.test(stringOf(method))) open.asked = true;
    if ((method === "item/started" || method === "item/completed") && isObject(item)) {
      // A command in the background ends during a later call.
      if (!items.has(item.id)) open?.items.push(item);
      items.set(item.id, Object.assign(items.get(item.id) ?? item, item));
    }
    if (method !== "rawResponseItem/completed" || !isObject(item) || !stringOf(item.call_id)) continue;
    const id = stringOf(item.call_id);
    const known = calls.get(id);
    if (known) known.output = (known.output ?? "") + textOf(item.output);
    else {
      const input = stringOf(item.input ?? item.arguments);
      const call = { id, at, name: nameOf(item), input, hooks: [], items: [], asked: false };
      calls.set(id, call);
      latest.set(thread, call);
    }
  }
  return {
    calls: [...calls.values()],
    hooks: [...ended, ...hooks.values()],
    turnStarts: messages.flatMap(({ id }, at) => (id === "turn/start" ? at : [])),
    of: (method) =>
      messages.flatMap((each) => (each.method === method ? [isObject(each.params) ? each.params : {}] : [])),
    responses,
    flaws: [
      lines.length > messages.length && "A line of the event stream is cut or is not an event.",
      messages.some((each) => !responses.includes(each) && !KNOWN.test(stringOf(each.method))) &&
        "The event stream holds an unknown event.",
    ].flatMap((flaw) => flaw || []),
  };
}

/** What Codex answers when it is asked for its hooks, without our listeners. */
export function listing({ responses }: Events): JsonObject | undefined {
  const whole = wholeListing(responses);
  return (
    whole && {
      ...whole,
      hooks: objectsIn(whole.hooks).filter(({ command }) => !isListener(stringOf(command))),
    }
  );
}

function wholeListing(responses: JsonObject[]): JsonObject | undefined {
  const answer = responses.find(({ id }) => id === "hooks/list");
  return objectsIn(dig(answer, "result", "data"))[0];
}

export function eventNameOf({ eventName }: JsonObject): string {
  return stringOf(eventName).replace(/^./, (first) => first.toUpperCase());
}

function hookRunOf(run: JsonObject): Omit<HookRun, "at" | "turn"> {
  const textOfEntries = (isContext: boolean) =>
    objectsIn(run.entries)
      .filter(({ kind }) => (kind === "context") === isContext)
      .map(({ text }) => stringOf(text))
      .join("\n");
  return {
    id: stringOf(run.id),
    event: eventNameOf(run),
    status: stringOf(run.status),
    order: run.displayOrder,
    source: stringOf(run.source),
    text: textOfEntries(false),
    context: textOfEntries(true),
  };
}
