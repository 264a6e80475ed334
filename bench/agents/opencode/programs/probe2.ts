// What probe.ts is for OpenCode 1, under the plugin API of OpenCode 2, and with the same notes.
import { createHash } from "node:crypto";
import { appendFileSync, readFileSync } from "node:fs";
import { basename, dirname, resolve } from "node:path";
import { setTimeout } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { noteArguments } from "./arguments.ts";

const folder = dirname(fileURLToPath(import.meta.url));
const [harness, side] = [dirname(folder), basename(folder)];

function note(event: string, details: object = {}): void {
  appendFileSync(resolve(harness, "probe.jsonl"), `${JSON.stringify({ side, event, ...details })}\n`);
}

type Text = { text?: string };
type Call = { id: string; tool: string; input: { path?: unknown }; result?: unknown; error?: unknown };
type Hooks<Events> = {
  hook<Name extends keyof Events>(name: Name, callback: (event: Events[Name]) => unknown): Promise<unknown>;
};
type Event = {
  type: string;
  data: { id: string; name?: string; input?: unknown; content?: Text[]; metadata?: unknown; error?: unknown };
};
interface Context {
  options: { mcpTools?: string[] };
  mcp: { list(): Promise<{ data: { status: { status: string } }[] }> };
  tool: Hooks<{ "execute.before": Call; "execute.after": Call }> & { list(): Promise<{ id: string }[]> };
  shell: Hooks<{ "create.before": { command: string } }>;
  permission: Hooks<{
    evaluate: { source?: { id: string }; action: string; resources: string[]; effect: string };
  }>;
  session: Hooks<{
    prompt: { prompt: Text };
    context: { messages: { role: string; content: Text[] }[] };
    "http.request": { kind: string };
  }>;
  event: { subscribe(): AsyncIterable<Event> };
  plugin: {
    list(): Promise<{
      data: {
        source: { type: string; path?: string; target?: string };
        state: { status: string; error?: string };
      }[];
    }>;
  };
}

/** OpenCode carries on without a plugin that fails, and passes over a path at which it finds none. */
async function checkPlugins({ plugin }: Context): Promise<void> {
  const listed = (await plugin.list()).data.filter(({ source }) => source.type !== "builtin");
  const names = listed.map(({ source }) => source.path ?? source.target);
  // A folder is listed as itself, or in 2.1 as the module in it.
  const isIn = (path: string, name = "") => `${name}/`.startsWith(`${path}/`);
  note("plugins", { names, ahead: !isIn(folder, names[0]) });
  for (const [at, { state }] of listed.entries())
    if (state.status !== "active") note("unloadable", { message: state.error, name: names[at] });
  const config: Record<"plugin" | "plugins", (string | [string] | { package: string })[]> = JSON.parse(
    readFileSync(resolve(harness, "opencode.json"), "utf8"),
  );
  for (const entry of [config.plugin, config.plugins].flat()) {
    const target = typeof entry === "string" ? entry : "package" in entry ? entry.package : entry[0];
    if (!/^(?:file:|\.{0,2}\/)/.test(target)) continue;
    const path = resolve(harness, target.startsWith("file:") ? fileURLToPath(target) : target);
    if (!names.some((name) => isIn(path, name)))
      note("unloadable", { message: `${path} is not a folder with an index or server module.` });
  }
}

/** The shells in the background whose end has been put before the model. */
const announced = new Set<string>();

/** A subagent's calls are not among the events that `opencode run` prints. These are noted in the same form. */
async function followCalls({ event }: Context): Promise<void> {
  const calls = new Map<string, Partial<Event["data"]>>();
  for await (const { type, data } of event.subscribe()) {
    if (type === "session.inbox.enqueued")
      announced.add(/"shellID":"(\w+)"/.exec(JSON.stringify(data))?.[1] ?? "");
    if (type === "session.tool.input.started") calls.set(data.id, data);
    const status = { called: "running", success: "completed", failed: "error" }[
      type.replace("session.tool.", "")
    ];
    if (!status) continue;
    const { name, input, content, metadata, error } = { ...calls.get(data.id), ...data };
    calls.set(data.id, { ...calls.get(data.id), input });
    const state = {
      status,
      input,
      output: content?.flatMap(({ text }) => text ?? []).join("\n"),
      error: (error as { message?: string } | undefined)?.message,
      metadata: { metadata },
    };
    note("tool", { part: { id: data.id, tool: name, state } });
  }
}

/**
 * When a command in the background ends, OpenCode sends its output to the model unasked. `opencode run` may exit just
 * before, so the read of that output waits a little for the end, which would otherwise be left to chance.
 */
async function awaitNotice({ tool, input }: Call): Promise<void> {
  const shell = tool === "read" && /\/(sh_\w+)\.out$/.exec(String(input.path))?.[1];
  if (shell) await until(5, () => announced.has(shell));
}

/** OpenCode does not wait for MCP servers, which are there by the time that a person has typed a prompt. */
async function awaitServers({ mcp, tool, options: { mcpTools = [] } }: Context): Promise<void> {
  await until(30, async () => (await mcp.list()).data.every(({ status }) => status.status !== "pending"));
  await until(10, async () => {
    const known = mcpTools.length > 0 ? await tool.list() : [];
    return mcpTools.every((name) => known.some(({ id }) => id === name));
  });
}

async function until(seconds: number, isDone: () => boolean | Promise<boolean>): Promise<void> {
  const end = Date.now() + seconds * 1000;
  while (!(await isDone()) && Date.now() < end) await setTimeout(50);
}

/** The log has the text of every command. It goes to standard error only because the run asks for its failures there. */
function keepCommandsOffStderr(): void {
  const { stderr } = process;
  stderr.write = new Proxy(stderr.write, {
    apply: (write, _, args) =>
      /^timestamp=\S+ level=INFO \S+ message="spawning process" /.test(String(args[0])) ||
      Reflect.apply(write, stderr, args),
  });
}

const digest = (value: unknown) =>
  createHash("sha256").update(JSON.stringify(value)).digest("base64").slice(0, 12);

export default {
  id: `session-notes-${side}`,
  async setup(context: Context) {
    const { tool, shell, permission, session } = context;
    await session.hook("prompt", async (event) => {
      const { prompt } = event;
      if (side === "first") await Promise.all([checkPlugins(context), awaitServers(context)]);
      noteArguments(harness, side, "prompt", [event]);
      note("prompt", { length: prompt.text?.length });
    });
    await session.hook("context", async ({ messages }) => {
      if (side === "first") await checkPlugins(context);
      // The rest of this event is the agent's system prompt and its tools.
      noteArguments(harness, side, "context", [{ messages }]);
      const prompts = messages.filter(({ role }) => role === "user");
      note("request", {
        prompts: prompts.map(({ content }) => content.map(({ text }) => text?.length ?? 0)),
      });
    });
    await session.hook("http.request", ({ kind }) => kind === "primary" && note("send"));
    await tool.hook("execute.before", async (call) => {
      if (side === "first") await awaitNotice(call);
      noteArguments(harness, side, "execute.before", [call], call.id);
      note("before", { id: call.id, input: call.input });
    });
    await tool.hook("execute.after", (call) => {
      noteArguments(harness, side, "execute.after", [call], call.id);
      note("after", { id: call.id, output: digest([call.result, call.error]) });
    });
    await shell.hook("create.before", ({ command }) => {
      // The rest of this event holds the whole environment.
      noteArguments(harness, side, "create.before", [{ command }]);
      note("shell", { command });
    });
    await permission.hook("evaluate", (event) => {
      const { source, action, resources, effect } = event;
      noteArguments(harness, side, "evaluate", [event], source?.id);
      note("permission", { id: source?.id, action, resource: resources[0], effect });
    });
    if (side === "first") {
      keepCommandsOffStderr();
      followCalls(context).catch(() => undefined);
    }
    note("loaded");
  },
};
