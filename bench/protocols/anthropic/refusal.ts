import { dig, isObject, type JsonObject, objectsIn, stringOf, stringsIn } from "../../support/json.ts";
import type { Known, ModelRequest, Refusal } from "../protocol.ts";
import { firstOf, invalid, keyFault, misfitIn, unlisted } from "../refusals.ts";
import { COUNT_PATH, MESSAGES_PATH, paramsOf, pathOf } from "./parse.ts";
import { countSchema, messagesSchema } from "./schema.ts";
import { type Placed, thinkingFault } from "./thinking.ts";

const VERSIONS = ["2023-01-01", "2023-06-01", "2026-10-21"];
const MOST_BYTES = 32 * 1024 * 1024;
const MOST_CACHE_MARKS = 4;
/** What the API takes only with a beta: its path in the body, the values that need one, and how the beta's name begins. */
const BETAS: [path: string, value: RegExp, beta: RegExp][] = [
  ["context_management", /./, /^(context-management|compact)-/],
  ["thinking.display", /^updates$/, /^thinking-display-/],
  ["mcp_servers", /./, /^mcp-client-/],
];

/** Messages in a row that have the same role, which the API reads as one. */
interface Turn {
  role: unknown;
  place: string;
  blocks: Placed[];
}

export function refusalOf(request: ModelRequest, known: Known): Refusal | undefined {
  const path = pathOf(request);
  if ((path !== MESSAGES_PATH && path !== COUNT_PATH) || ["HEAD", "OPTIONS"].includes(request.method))
    return undefined;
  if (request.method !== "POST") return { status: 405, message: "The method is not POST." };
  if (request.body.length > MOST_BYTES) return { status: 413, message: "The request is larger than 32 MB." };
  const ofCredential = credentialFault(request, known);
  const params: JsonObject | undefined = paramsOf(request);
  if (ofCredential || !params) return ofCredential ?? invalid("The body is not a JSON object.");
  const turns = turnsOf(params.messages);
  const ownTurns = turns.filter(({ role }) => role === "assistant").map(({ blocks }) => blocks);
  return firstOf([
    versionFault(request),
    surrogateFault(request, params),
    misfitIn(path === COUNT_PATH ? countSchema : messagesSchema, params),
    betaFault(request, params),
    toolsFault(params),
    cacheFault(params),
    contentFault(params, turns),
    pairingFault(turns),
    // A count may be asked for any part of a conversation.
    known.isLive || path === COUNT_PATH ? undefined : thinkingFault(ownTurns, params.thinking, known),
  ]);
}

/** A key may come in either header, and one that is good is enough. */
function credentialFault({ headers }: ModelRequest, known: Known): Refusal | undefined {
  const bearer = /^Bearer +(.*)$/i.exec(headers.authorization ?? "")?.[1];
  const [inOwn, asBearer] = [stringOf(headers["x-api-key"]), bearer].map((key) =>
    keyFault(key, known, { missing: 401, mangled: 401 }),
  );
  return inOwn && asBearer && (bearer ? asBearer : inOwn);
}

function versionFault({ headers }: ModelRequest): Refusal | undefined {
  const version = stringOf(headers["anthropic-version"]);
  if (!version) return invalid("The anthropic-version header is missing.");
  if (version.includes(",")) return invalid("The anthropic-version header came twice.");
  return VERSIONS.includes(version)
    ? undefined
    : unlisted("The anthropic-version header names no version of the API.");
}

function betaFault({ headers }: ModelRequest, params: JsonObject): Refusal | undefined {
  const betas = stringOf(headers["anthropic-beta"]).match(/[^,\s]+/g) ?? [];
  if (betas.some((beta) => !/^[\w.-]+$/.test(beta)))
    return invalid("The anthropic-beta header has a value that is no beta's name.");
  const [path] =
    BETAS.find(
      ([path, value, beta]) =>
        value.test(stringsIn(dig(params, ...path.split("."))).join()) &&
        !betas.some((each) => beta.test(each)),
    ) ?? [];
  return path ? unlisted(`${path} needs a flag that the anthropic-beta header lacks.`) : undefined;
}

/** Cutting a text by its UTF-16 units can leave half a character, which JSON can hold only as an escape. */
function surrogateFault({ body }: ModelRequest, params: JsonObject): Refusal | undefined {
  const mayHave = body.includes("\\ud") || body.includes("\\uD");
  return mayHave && stringsIn(params).some((text) => /\p{Surrogate}/u.test(text))
    ? invalid("The body is not valid JSON: it holds half of a surrogate pair.")
    : undefined;
}

function toolsFault({ tools }: JsonObject): Refusal | undefined {
  const names = objectsIn(tools).flatMap(({ name }) => stringOf(name) || []);
  return new Set(names).size < names.length ? invalid("Two tools have the same name.") : undefined;
}

function cacheFault({ tools, system, messages }: JsonObject): Refusal | undefined {
  const marks = [tools, system, ...objectsIn(messages).map(({ content }) => content)]
    .flatMap(objectsIn)
    .map(({ cache_control }) => cache_control)
    .filter(isObject);
  if (marks.length > MOST_CACHE_MARKS)
    return invalid(`More than ${MOST_CACHE_MARKS} blocks have cache_control.`);
  return marks.some(({ ttl }, at) => ttl === "1h" && at > 0 && marks[at - 1]?.ttl !== "1h")
    ? invalid("A cache_control for an hour comes after one for five minutes.")
    : undefined;
}

/** System messages stand outside the turns. */
function turnsOf(messages: unknown): Turn[] {
  const turns: Turn[] = [];
  for (const [at, { role, content }] of objectsIn(messages).entries()) {
    if (role === "system") continue;
    const place = `messages[${at}]`;
    const blocks = objectsIn(typeof content === "string" ? [{ type: "text", text: content }] : content).map(
      (block, index) => ({ place: `${place}.content[${index}]`, block }),
    );
    const last = turns.at(-1);
    if (last && last.role === role) last.blocks.push(...blocks);
    else turns.push({ role, place, blocks });
  }
  return turns;
}

function contentFault({ messages }: JsonObject, turns: Turn[]): Refusal | undefined {
  const [first] = objectsIn(messages);
  if (first?.role === "system" && stringsIn(first.content).some(Boolean))
    return invalid("messages[0] is a system message, whose text belongs in the system field.");
  const blank = turns.find(
    ({ role, blocks }, at) =>
      !(role === "assistant" && at === turns.length - 1) &&
      blocks.every(({ block }) => block.type === "text" && !stringOf(block.text).trim()),
  );
  return blank && invalid(`${blank.place} has no content.`);
}

/** Each call has one result, at the start of the next turn, and each result has its call. */
function pairingFault(turns: Turn[]): Refusal | undefined {
  const ids = new Set<unknown>();
  let open = new Map<unknown, string>();
  for (const { role, blocks } of [...turns, { role: "user", blocks: [] }]) {
    const waiting = open;
    open = new Map();
    for (const [at, { place, block }] of blocks.entries()) {
      if (block.type === "tool_use") {
        if (role !== "assistant") return invalid(`${place} is a tool_use outside an assistant message.`);
        if (ids.has(block.id)) return invalid(`${place} is a tool_use with the id of another.`);
        ids.add(block.id);
        open.set(block.id, place);
      } else if (block.type === "tool_result") {
        if (!waiting.delete(block.tool_use_id))
          return invalid(`${place} is a tool_result for which no tool_use in the message before is waiting.`);
        if (at > 0 && blocks[at - 1]?.block.type !== "tool_result")
          return invalid(`${place} is a tool_result that comes after other content.`);
      }
    }
    const [unanswered] = waiting.values();
    if (unanswered) return invalid(`${unanswered} is a tool_use without a tool_result directly after it.`);
  }
  return undefined;
}
