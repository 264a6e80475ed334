import type { Reason } from "../../core/results.ts";
import { nameOf, textOf } from "../../protocols/openai-responses/parse.ts";
import { dig, isObject, type JsonObject, objectsIn, parseJson, stringOf } from "../../support/json.ts";
import type { Act } from "../acts.ts";
import { isListener } from "../hook-inputs.ts";
import { actOf } from "./acts.ts";
import { say } from "./wording.ts";

/** The groups of notifications and requests that the app server sends. */
const KNOWN =
  /^(?:(?:thread|turn|item|hook|rawResponse(?:Item)?|mcpServer|serverRequest|account|app|skills|model|modelProvider|project|remoteControl|autoApprovalReview|driver)\/.*|error|warning|configWarning|guardianWarning|deprecationNotice)$/;

/** A call of the model's, with all that happened in its thread until its output came. */
export interface CallEvents {
  id: string;
  at: number;
  name: string;
  input: string;
  output?: string;
  hooks: Act[];
  /** The commands, patches and MCP calls that it led to. */
  items: JsonObject[];
  /** Whether Codex wanted a person's approval. */
  asked: boolean;
}

export interface Events {
  calls: CallEvents[];
  hooks: Act[];
  /** For each prompt, the number of the message with which Codex took it. */
  turnStarts: number[];
  /** The parameters of each notification of one kind. */
  of(method: string): JsonObject[];
  /** The responses to the driver's requests. The id of each is its method. */
  responses: JsonObject[];
  /** Why the lines cannot be relied on. */
  flaws: Reason[];
}

export function readEvents(lines: string[]): Events {
  const messages = lines.map(parseJson).filter(isObject);
  const calls = new Map<string, CallEvents>();
  const latest = new Map<unknown, CallEvents>();
  const hooks = new Map<unknown, Act>();
  const items = new Map<unknown, JsonObject>();
  const ended: Act[] = [];
  const responses = messages.filter(({ id, method }) => id !== undefined && method === undefined);
  const handlers = objectsIn(wholeListing(responses)?.hooks);
  const listeners = handlers.filter(({ command }) => isListener(stringOf(command)));
  for (const [at, { method, params }] of messages.entries()) {
    const [thread, item, run] = ["threadId", "item", "run"].map((field) => dig(params, field));
    const open = latest.get(thread)?.output === undefined ? latest.get(thread) : undefined;
    if (isObject(run) && listeners.some(({ displayOrder }) => displayOrder === run.displayOrder)) continue;
    const act = (proof: JsonObject) => ({
      ...actOf({ ...proof, turnId: dig(params, "turnId") }, handlers),
      at,
    });
    if (method === "hook/started" && isObject(run)) hooks.set(run.id, act(run));
    if (method === "hook/completed" && isObject(run)) {
      const hook = act(run);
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
      lines.length > messages.length && say("line-cut"),
      messages.some((each) => !responses.includes(each) && !KNOWN.test(stringOf(each.method))) &&
        say("unknown-event"),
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
