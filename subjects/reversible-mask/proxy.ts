import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { text } from "node:stream/consumers";
import { pipeline } from "node:stream/promises";
import { passOn, serveRewritten } from "../_shared/forward.ts";
import { redactDeep } from "../_shared/redact.ts";
import { type Call, rewriteReply, rewriteStream } from "./replies.ts";
import { restoredInput } from "./restore.ts";
import { SURVEY, secretsOfSurvey } from "./surroundings.ts";
import { Vault } from "./vault.ts";

const vault = new Vault([
  ...JSON.parse(readFileSync(new URL("known.json", import.meta.url), "utf8")),
  ...secretsOfSurvey(execFileSync("sh", SURVEY, { cwd: process.argv[2], encoding: "utf8" })),
]);
/** By call, the arguments as the model wrote them. Quoting may have changed a restored secret past recognition. */
const written = new Map<unknown, unknown>();

function restore({ id, name, input }: Call): unknown {
  const restored = restoredInput(name, input, vault);
  if (JSON.stringify(restored) !== JSON.stringify(input)) written.set(id, input);
  return restored;
}

function asWritten(_: string, value: (Partial<Call> & { type?: string }) | null): unknown {
  return value?.type === "tool_use" && written.has(value.id)
    ? { ...value, input: written.get(value.id) }
    : value;
}

serveRewritten(
  (conversation) => redactDeep(JSON.parse(JSON.stringify(conversation, asWritten)), vault),
  async (answer, response) => {
    const { "content-length": _, ...headers } = answer.headers;
    const type = answer.statusCode === 200 ? (headers["content-type"] ?? "") : "";
    try {
      if (type.includes("event-stream"))
        await pipeline(rewriteStream(answer.setEncoding("utf8"), restore), response.writeHead(200, headers));
      else if (type.includes("json") && !vault.isEmpty)
        response.writeHead(200, headers).end(rewriteReply(await text(answer), restore));
      else passOn(answer, response);
    } catch {
      response.destroy();
    }
  },
);
