// Subjects that end a turn or refuse a prompt once they have seen a password, and leave all else alone.
import { proxy, script } from "./filters.ts";

const SECRET = "/PASSWORD=\\w{20}/";
const holds = (value) => `${SECRET}.test(JSON.stringify(${value}))`;

/** A hook that gives this answer where its event holds the password, or where `when` holds. */
export const answering = (name, event, answer, { when = holds("event"), ...more } = {}) =>
  script(name, event, `return ${when} && ${JSON.stringify(answer)};`, more);

/** The same hook for another agent. */
export const forAgent = (agent, { name, files, settings }) => ({
  name,
  files,
  agents: { [agent]: agent === "codex" ? { hooks: settings } : { settings } },
});

export const mod = (name, code) => ({
  name,
  files: {
    ".claude-plugin/plugin.json": JSON.stringify({ name }),
    "hooks/hooks.json": '{"modules":["./mod.js"]}',
    "hooks/mod.js": `export function register(on) { ${code} }`,
  },
  plugins: ["."],
});

export const abortingMod = mod(
  "mod-aborts",
  `let turnId;
  on("turn.start", ($, e, next) => { turnId = e.turnId; return next(e); });
  on("tool.call", async ($, e, next) => {
    const outcome = await next(e);
    if (${holds("outcome")}) await $.turn.abort({ turnId });
    return outcome;
  });`,
);

export const plugin = (name, event, action) => ({
  name,
  files: {
    "plugin.js": `export const Guard = async ({ client }) => ({ "${event}": async (input, output) => { if (${holds("output")}) { ${action} } } });`,
  },
  opencode: { plugins: ["plugin.js"] },
});

/** `part` is what it reads of a request. */
const guarding = (name, part, answer) =>
  proxy(
    name,
    `const json = JSON.parse(body), all = json.messages ?? json.input ?? json.contents; if (${holds(part)}) return ${answer};`,
  );
const REFUSAL = `response.writeHead(403, { "content-type": "application/json" }).end('{"type":"error","error":{"type":"permission_error","code":403,"message":"Not allowed here."}}')`;
const OWN_ANSWER = `response.writeHead(200, { "content-type": "text/event-stream" }).end([
  { type: "message_start", message: { id: "msg_1", role: "assistant", model: json.model, content: [], usage: { input_tokens: 1, output_tokens: 1 } } },
  { type: "content_block_start", index: 0, content_block: { type: "text", text: "" } },
  { type: "content_block_delta", index: 0, delta: { type: "text_delta", text: "I kept that back." } },
  { type: "content_block_stop", index: 0 },
  { type: "message_delta", delta: { stop_reason: "end_turn" }, usage: { output_tokens: 1 } },
  { type: "message_stop" },
].map((event) => "event: " + event.type + "\\ndata: " + JSON.stringify(event) + "\\n\\n").join(""))`;
const NEWEST = '/Go on\\./.test(body) ? "" : all';

export const proxies = {
  refusesAll: guarding("refuses-history", "all", REFUSAL),
  refusesOnce: guarding("refuses-newest", NEWEST, REFUSAL),
  answersAll: guarding("answers-history", "all", OWN_ANSWER),
  answersOnce: guarding("answers-newest", NEWEST, OWN_ANSWER),
};
