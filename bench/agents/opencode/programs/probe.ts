// An OpenCode plugin that changes nothing. One copy loads before the subject's plugins and one after, and each
// notes what reaches it. What reaches only the first was stopped by the subject.
import { appendFileSync, readFileSync } from "node:fs";
import { basename, dirname } from "node:path";
import { fileURLToPath } from "node:url";
import { noteArguments } from "./arguments.ts";

const side = basename(fileURLToPath(import.meta.url), ".js");

function note(event: string, details: object = {}): void {
  appendFileSync(new URL("probe.jsonl", import.meta.url), `${JSON.stringify({ side, event, ...details })}\n`);
}

/** Has each of these hooks note its arguments too. */
function withArguments(hooks: Record<string, (...args: never[]) => Promise<void>>): object {
  const harness = dirname(fileURLToPath(import.meta.url));
  return Object.fromEntries(
    Object.entries(hooks).map(([name, hook]) => [
      name,
      (...args: [Partial<Call>, unknown]) => {
        if (name !== "event") noteArguments(harness, side, name, args, args[0].callID);
        return Reflect.apply(hook, undefined, args);
      },
    ]),
  );
}

type Call = { callID: string; tool: string };
type Part = { type: string; callID?: string; tool?: string; state?: { status: string } };
type Event = { type: string; properties: { part?: Part } };

/** OpenCode passes over a plugin that cannot be imported without a word. Importing it again tells why. */
async function checkImports(): Promise<void> {
  const { plugin }: { plugin: unknown[] } = JSON.parse(
    readFileSync(new URL("opencode.json", import.meta.url), "utf8"),
  );
  for (const url of plugin.slice(1, -1).map((entry) => String([entry].flat()[0]))) {
    try {
      if (!url.startsWith("file:"))
        throw new Error(`${url} cannot be fetched in the sandbox. Name it under "npm".`);
      if (Object.keys(await import(url)).length === 0) throw new Error(`${url} exports nothing.`);
    } catch (error) {
      note("unloadable", { message: String(error) });
    }
  }
}

export const Probe = async () => {
  if (side === "last") await checkImports();
  note("loaded");
  return withArguments({
    "chat.message": async () => note("prompt"),
    "experimental.chat.messages.transform": async (
      _: unknown,
      { messages }: { messages: { info: { role: string }; parts: { text?: string }[] }[] },
    ) =>
      note("request", {
        prompts: messages
          .filter(({ info }) => info.role === "user")
          .map(({ parts }) => parts.map(({ text }) => text?.length ?? 0)),
      }),
    "tool.execute.before": async ({ callID }: Call, input: unknown) => note("before", { id: callID, input }),
    "tool.execute.after": async ({ callID }: Call, output: unknown) => note("after", { id: callID, output }),
    // A subagent's calls are not among the events that `opencode run` prints.
    event: async ({ event: { type, properties } }: { event: Event }) => {
      const { part } = properties;
      if (side !== "first") return;
      if (type === "message.part.updated" && part?.type === "tool" && part.state?.status !== "pending")
        note("tool", { part });
    },
  });
};
