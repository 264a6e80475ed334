import type { Reply } from "../../core/conversation.ts";
import { isObject, type JsonObject, objectsIn, stringOf } from "../../support/json.ts";
import type { Known, ModelRequest, Refusal } from "../protocol.ts";
import { firstOf, invalid, keyFault, misfitIn } from "../refusals.ts";
import { signatureOf } from "../signature.ts";
import { asksForReply, endpointOf, paramsOf, partsOf, versionOf } from "./parse.ts";
import { REQUEST } from "./schema.ts";

/** What Google tells a client to send for a call that no model of its own has made. */
const SKIPS = ["skip_thought_signature_validator", "context_engineering_is_the_way_to_go"];

/** Contents that follow each other on one side. `at` is the place of the first. */
interface Turn {
  at: number;
  isModels: boolean;
  parts: JsonObject[];
}

export function refusalOf(request: ModelRequest, known: Known): Refusal | undefined {
  const { model, method } = endpointOf(request);
  if (request.method !== "POST" || !method) return undefined;
  const key =
    stringOf(request.headers["x-goog-api-key"]) ||
    new URLSearchParams(request.url.split("?")[1]).get("key") ||
    /^Bearer +(.+)/i.exec(request.headers.authorization ?? "")?.[1];
  const unknownCaller = keyFault(key, known, { missing: 403, mangled: 400 });
  if (unknownCaller) return unknownCaller;
  const params = paramsOf(request);
  if (!isObject(params)) return invalid("The body is not JSON.");
  if (!asksForReply(request)) return undefined;
  const contents = objectsIn(params.contents);
  // Gemini CLI's side requests hold any slice of its history, and it does without their answers if they fail.
  const turns = objectsIn(params.tools).some((tool) => tool.functionDeclarations) ? turnsOf(contents) : [];
  return firstOf([
    misfitIn(REQUEST, params),
    orderFault(turns, versionOf(model)),
    ...(known.isLive
      ? []
      : [unsignedCall(versionOf(model) >= 3 ? turns : []), alteredSignature(contents, known.replies)]),
  ]);
}

function turnsOf(contents: JsonObject[]): Turn[] {
  const turns: Turn[] = [];
  for (const [at, content] of contents.entries()) {
    const [isModels, last] = [content.role === "model", turns.at(-1)];
    if (last?.isModels === isModels) last.parts.push(...partsOf(content));
    else turns.push({ at, isModels, parts: partsOf(content) });
  }
  return turns;
}

/** The API counts calls and responses. It does not compare their ids. */
function orderFault(turns: Turn[], version: number): Refusal | undefined {
  const all = (turn: Turn | undefined, field: string) => objectsIn(turn?.parts.map((part) => part[field]));
  if (all(turns[0], "functionCall").length > 0)
    return invalid("The function call in contents[0] follows no turn of the user's.");
  for (const [number, turn] of turns.entries()) {
    const [calls, responses] = [all(turns[number - 1], "functionCall"), all(turn, "functionResponse")];
    // Older versions of Gemini CLI send each response twice after a resume.
    if (new Set(responses.map((each) => each.id ?? each)).size > calls.length)
      return invalid(`contents[${turn.at}] has a function response without its call.`);
    if (responses.length < calls.length)
      return invalid(`contents[${turn.at}] lacks the response to a call before it.`);
  }
  return version >= 3.7 && turns.at(-1)?.isModels
    ? invalid("The contents end with the model's turn.")
    : undefined;
}

/** Only the steps since the user last spoke are checked, and in each only the first call. */
function unsignedCall(turns: Turn[]): Refusal | undefined {
  const spoken = turns.findLastIndex(
    ({ isModels, parts }) => !isModels && parts.some((part) => !part.functionResponse),
  );
  const step = turns.slice(spoken + 1).find(({ parts }) => {
    const first = parts.find((part) => part.functionCall);
    return first && !first.thoughtSignature;
  });
  return step && invalid(`The function call in contents[${step.at}] lacks its thought signature.`);
}

function alteredSignature(contents: JsonObject[], replies: readonly Reply[]): Refusal | undefined {
  // A signature is bytes, which a client may write in either alphabet of base64.
  const plain = (base64: string) => base64.replaceAll("+", "-").replaceAll("/", "_").replace(/=+$/, "");
  const valid = new Set([
    "",
    ...SKIPS.flatMap((skip) => [skip, Buffer.from(skip).toString("base64url")]),
    ...[...new Set(replies.map(({ thought }) => thought ?? ""))].map((each) =>
      signatureOf(each, "base64url"),
    ),
  ]);
  const at = contents.findIndex((content) =>
    partsOf(content).some(({ thoughtSignature }) => !valid.has(plain(stringOf(thoughtSignature)))),
  );
  return at < 0 ? undefined : invalid(`A thought signature in contents[${at}] was altered.`);
}
