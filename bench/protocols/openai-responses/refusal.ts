import { dig, type JsonObject, stringOf } from "../../support/json.ts";
import type { Known, ModelRequest, Refusal } from "../protocol.ts";
import { firstOf, invalid, keyFault, misfitIn } from "../refusals.ts";
import { asksForResponse, bodyOf, itemsOf } from "./parse.ts";
import { reasoningFault } from "./reasoning.ts";
import { REQUEST } from "./schema.ts";

export function refusalOf(request: ModelRequest, known: Known): Refusal | undefined {
  if (request.method !== "POST" || !asksForResponse(request)) return undefined;
  const { authorization = "", "content-type": type = "json" } = request.headers;
  const unknownCaller = keyFault(/^Bearer +(.+)/i.exec(authorization)?.[1], known, {
    missing: 401,
    mangled: 401,
  });
  if (unknownCaller) return unknownCaller;
  if (!type.includes("json")) return invalid("The header content-type does not name JSON.");
  const body = bodyOf(request);
  if (!body) return invalid("The body is not JSON.");
  const items = itemsOf(body);
  return firstOf([
    misfitIn(REQUEST, body),
    liteFault(request, body),
    pairingFault(items),
    known.isLive ? undefined : reasoningFault(items, body.store, known.replies),
  ]);
}

/** Codex asks for a variant of the API, which has these two demands. */
function liteFault({ headers }: ModelRequest, body: JsonObject): Refusal | undefined {
  if (headers["x-openai-internal-codex-responses-lite"] !== "true") return undefined;
  if (body.parallel_tool_calls !== false)
    return invalid("Responses Lite needs parallel_tool_calls to be false.");
  return dig(body, "reasoning", "context") === "all_turns"
    ? undefined
    : invalid("Responses Lite needs reasoning.context to be all_turns.");
}

/** An output may come anywhere after its call, and a call may have several. */
function pairingFault(items: JsonObject[]): Refusal | undefined {
  const [ids, calls, open] = [new Set<unknown>(), new Set<unknown>(), new Map<unknown, number>()];
  for (const [at, { id, type, call_id: call }] of items.entries()) {
    if (id && ids.has(id)) return invalid(`input[${at}] has the id of an earlier item.`);
    ids.add(id);
    if (/^(function|custom_tool)_call$/.test(stringOf(type))) {
      calls.add(call);
      open.set(call, at);
    } else if (call && /^(function|custom_tool)_call_output$/.test(stringOf(type))) {
      if (!calls.has(call)) return invalid(`input[${at}] is the output of no call before it.`);
      open.delete(call);
    }
  }
  const [first] = open.values();
  return first === undefined ? undefined : invalid(`The call in input[${first}] has no output.`);
}
