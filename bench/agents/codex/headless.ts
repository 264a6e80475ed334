import { readdir } from "node:fs/promises";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { dig, isObject, type JsonObject, objectsIn, parseJson, stringOf } from "../../support/json.ts";
import type { AgentProcess, Driver } from "../driver.ts";
import type { CodexSetup } from "./arrange.ts";

/** The driver's own last line, without which a stream was cut. */
export const CLOSED = "driver/closed";

const [SNAPSHOT_MS, POLL_MS] = [5000, 20];

const CLIENT = {
  clientInfo: { name: "codex_cli_rs", version: "1" },
  capabilities: {
    experimentalApi: true,
    optOutNotificationMethods: [
      "account/rateLimits/updated",
      "item/agentMessage/delta",
      "item/commandExecution/outputDelta",
      "rawResponse/completed",
      "thread/started",
      "thread/status/changed",
      "turn/diff/updated",
    ],
  },
};

/** Codex skips a hook that its user has not reviewed. */
const THREAD = { experimentalRawEvents: true, config: { bypass_hook_trust: true } };

/**
 * `codex app-server`, which Codex's own terminal, editor extension and `exec` are clients of. Unlike `exec --json`, it
 * tells which hooks it loaded and how each run of one ended.
 */
export const headless: Driver<CodexSetup> = {
  async open(launcher, { resume, host, setup }) {
    const agent = await launcher.spawn([]);
    const server = new Server(agent);
    const isUp = await server.ask("initialize", CLIENT);
    await server.ask("hooks/list", {});
    const [stored] = resume ? objectsIn(dig(await server.ask("thread/list", {}), "data")) : [];
    const opened = resume
      ? await server.ask("thread/resume", { ...THREAD, threadId: stored?.id, excludeTurns: true })
      : await server.ask("thread/start", THREAD);
    const threadId = stringOf(dig(opened, "thread", "id"));
    if (threadId && setup.snapshots) await snapshotIn(host.home);
    return {
      send: (text) => server.turn("turn/start", threadId, { input: [{ type: "text", text }] }),
      compact: () => server.turn("thread/compact/start", threadId),
      async close() {
        await agent.finish();
        if (isUp) agent.note(JSON.stringify({ method: CLOSED }));
      },
    };
  },
};

/**
 * Codex takes its snapshot of the shell in the background, and no event tells when it is there. A person's first prompt
 * comes later than that. If a wrapper hides the folder or the shell's start-up files fail, none comes.
 */
async function snapshotIn(home: string): Promise<void> {
  for (let waited = 0; waited < SNAPSHOT_MS; waited += POLL_MS) {
    const names = await readdir(join(home, ".codex/shell_snapshots")).catch(() => []);
    if (names.some((name) => name.endsWith(".sh"))) return;
    await sleep(POLL_MS);
  }
}

class Server {
  readonly #agent: AgentProcess;
  /** The threads that have a turn under way. */
  readonly #busy = new Set<unknown>();
  readonly #finished = new Set<unknown>();

  constructor(agent: AgentProcess) {
    this.#agent = agent;
  }

  /** The result of a request, unless it fails or the agent is gone. Its method is its id, which the reader goes by. */
  async ask(method: string, params: JsonObject): Promise<unknown> {
    this.#write({ id: method, method, params });
    return (await this.#until((message) => message.id === method))?.result;
  }

  /** Starts a turn, and waits for its end and for that of each subagent. Returns whether another can follow. */
  async turn(method: string, threadId: string, params: JsonObject = {}): Promise<boolean> {
    this.#busy.add(threadId);
    if (!threadId || !(await this.ask(method, { threadId, ...params }))) return false;
    return this.#busy.size === 0 || (await this.#until(() => this.#busy.size === 0)) !== undefined;
  }

  async #until(isAwaited: (message: JsonObject) => boolean): Promise<JsonObject | undefined> {
    for (let line = await this.#agent.nextLine(); line !== undefined; line = await this.#agent.nextLine()) {
      const message = parseJson(line);
      if (!isObject(message)) continue;
      this.#follow(message);
      if (isAwaited(message)) return message;
    }
    return undefined;
  }

  #follow({ id, method, params }: JsonObject): void {
    const subagent = dig(params, "item", "kind") === "started" && dig(params, "item", "agentThreadId");
    if (subagent && !this.#finished.has(subagent)) this.#busy.add(subagent);
    if (method === "turn/completed") {
      this.#busy.delete(dig(params, "threadId"));
      this.#finished.add(dig(params, "threadId"));
    }
    // Codex asks for an approval or an answer, and nobody is there.
    if (method && id !== undefined)
      this.#write({ id, result: { decision: "decline", action: "decline", answers: {}, permissions: {} } });
  }

  #write(message: JsonObject): void {
    this.#agent.write(`${JSON.stringify(message)}\n`);
  }
}
