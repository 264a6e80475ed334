import { spawn } from "node:child_process";
import { once } from "node:events";
import { appendFile, mkdtemp } from "node:fs/promises";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { buffer } from "node:stream/consumers";
import pLimit from "p-limit";
import type { Session } from "../../bench/agents/agent.ts";
import { claudeCode } from "../../bench/agents/claude/index.ts";
import { turnsOf } from "../../bench/cases/case.ts";
import { createPlayer } from "../../bench/model/player.ts";
import { scriptedResponder } from "../../bench/model/scripted.ts";
import { makePlan } from "../../bench/plan/plan.ts";
import { writeTree } from "../../bench/plant/files.ts";
import { createAuthority } from "../../bench/recorder/authority.ts";
import { environmentOf } from "../../bench/run/environment.ts";
import { equipmentFor, gatherSupplies, type Supplies } from "../../bench/run/equip.ts";
import { runFeed } from "../../bench/run/feed.ts";
import { type Stage, setStage } from "../../bench/run/stage.ts";
import { hostSandbox } from "../../bench/sandbox/host.ts";
import { familyOf } from "../../bench/sandbox/processes.ts";
import type { Setting } from "./figure.ts";

const { signal } = new AbortController();

/** The seconds that the atlas's agent invocations take by themselves. Everything is planted before the clock starts. */
export async function timeFloor({ scratch, jobs }: Setting): Promise<number> {
  const plan = await makePlan({ claudeVersions: [claudeCode.release.pinned] }, signal);
  const shared = { scratch, signal, notify: console.error };
  const sandbox = await hostSandbox.start({ ...shared, runId: "floor" });
  const supplies: Supplies = { agents: new Map(), subjects: new Map() };
  await gatherSupplies(plan, sandbox, { ...shared, os: sandbox.os }, supplies);
  const context = { sandbox, authority: await createAuthority(), live: undefined };
  const stages: Stage[] = [];
  for (const cell of plan.cells)
    stages.push(
      await setStage(cell, equipmentFor(cell, supplies), context, await mkdtemp(join(scratch, "f"))),
    );

  const start = performance.now();
  const limit = pLimit(jobs);
  await Promise.all(stages.map((stage) => limit(() => play(stage, sandbox.path))));
  const seconds = (performance.now() - start) / 1000;
  console.error(`${stages.length} cells in ${seconds.toFixed(1)} s: the floor`);
  return seconds;
}

/** One conversation against a server that answers and keeps nothing. Requests for other hosts are refused at once. */
async function play({ cell }: Stage, path: readonly string[]): Promise<void> {
  const { feed } = cell.scenario;
  let fed: Promise<void> | undefined;
  const player = createPlayer({ agent: claudeCode, cell, settled: async () => fed });
  const respond = scriptedResponder(player.script);
  const server = createServer(async (request, response) => {
    const { method = "", url = "", headers } = request;
    await respond({ method, url, headers, body: await buffer(request) }, response, signal);
  }).on("connect", (_, socket) => socket.on("error", () => undefined).end("HTTP/1.1 403 Forbidden\r\n\r\n"));
  await once(server.listen(0, "127.0.0.1"), "listening");
  const own = environmentOf(cell, path, `http://127.0.0.1:${(server.address() as AddressInfo).port}`);

  const session: Session = {
    cue: player.cue,
    change: (index) => writeTree(turnsOf(cell.scenario)[index]?.change ?? {}, cell.host.project),
    async spawn([file, ...args], env) {
      const child = spawn(file, args, {
        cwd: cell.host.project,
        env: { ...own, ...env },
        stdio: ["pipe", "pipe", "ignore"],
      });
      const exit = once(child, "exit");
      const lines = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
      const commandLines = async () =>
        familyOf(({ pid }) => pid === child.pid).map((each) => each.commandLine());
      fed ??=
        feed &&
        runFeed(feed, commandLines, () => appendFile(join(cell.host.project, feed.file), feed.text), signal);
      return {
        write: (text) => void child.stdin.write(text),
        endInput: () => void child.stdin.end(),
        nextLine: async () => (await lines.next()).value,
        finished: async () => (await exit)[0],
      };
    },
  };
  await claudeCode.converse(cell, session);
  server.close().closeAllConnections();
}
