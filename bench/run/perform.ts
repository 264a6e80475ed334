import { posix } from "node:path";
import type { Agent, Session } from "../agents/agent.ts";
import { turnsOf } from "../cases/case.ts";
import { createPlayer } from "../model/player.ts";
import { scriptedResponder } from "../model/scripted.ts";
import { isLink } from "../plant/files.ts";
import { writeInCell } from "../plant/live-files.ts";
import { Recorder } from "../recorder/recorder.ts";
import type { Recording } from "../recorder/recording.ts";
import type { SandboxProcess } from "../sandbox/sandbox.ts";
import { messageOf } from "../support/errors.ts";
import { Capture } from "./capture.ts";
import type { Equipment, RunContext } from "./context.ts";
import { environmentOf } from "./environment.ts";
import { runFeed } from "./feed.ts";
import { SIDECARS_FILE, type Stage } from "./stage.ts";

/** What running the agent left behind, apart from the cell's folders. */
export interface Performance {
  capture: Capture;
  recording: Recording;
  /** Why the harness ended the agent. */
  stopped: string | undefined;
  /** Why the agent did not get to its end by itself. */
  failure: string | undefined;
  timedOut: boolean;
  /** Whether the time ran out after a long silence. */
  stalled: boolean;
  sidecarFailed: boolean;
}

/** An exit status that no agent uses. */
const SIDECAR_FAILED = 86;

/** Runs the agent through the scenario. Whatever happens, nothing that it started is left. */
export async function perform(
  agent: Agent,
  stage: Stage,
  equipment: Equipment,
  context: RunContext,
  folder: string,
): Promise<Performance> {
  const { cell, baseline, scanner } = stage;
  const { sandbox, cellTimeoutMs } = context;
  const outcome = {
    stopped: undefined as string | undefined,
    timedOut: false,
    stalled: false,
    sidecarFailed: false,
  };
  const ending = new AbortController();
  const processes: SandboxProcess[] = [];
  const endProcesses = () => Promise.allSettled(processes.map((each) => each[Symbol.asyncDispose]()));
  const stop = (cause: unknown) => {
    if (ending.signal.aborted) return;
    outcome.stopped = messageOf(cause);
    ending.abort();
    void endProcesses();
  };

  /** What the case writes while the agent runs is planted, like what it wrote before. */
  async function plantLate(name: string, content: string | Uint8Array, append: boolean) {
    const location = await writeInCell(name, content, cell.host, append);
    const scan = scanner.scan(Buffer.from(content));
    const before = append ? baseline.planted.get(location) : undefined;
    baseline.planted.set(location, { ...scan, count: scan.count + (before?.count ?? 0), witnessed: true });
  }

  const { feed } = cell.scenario;
  const capture = new Capture(folder, stop);
  let fed: Promise<void> | undefined;
  const player = createPlayer({ agent, cell, settled: async () => fed });
  const respond = cell.model.name && context.live ? context.live.respond : scriptedResponder(player.script);
  const recorder = new Recorder({
    folder,
    authority: context.authority,
    credential: cell.model.credential.value,
    respond,
    overflow: stop,
  });
  await using berth = await sandbox.open(recorder.accept);

  const session: Session = {
    async spawn(command, env) {
      ending.signal.throwIfAborted();
      const { sidecars } = cell.subject;
      const wrapper = [
        posix.join(cell.inside.harness, SIDECARS_FILE),
        String(SIDECAR_FAILED),
        JSON.stringify(sidecars),
      ];
      const process = await berth.spawn({
        folders: cell.host,
        tools: [equipment.agent.path, ...equipment.subject.tools],
        image: equipment.image,
        command: sidecars.length > 0 ? ["node", ...wrapper, ...command] : command,
        env: { ...environmentOf(cell, sandbox.path, berth.proxyUrl), ...env },
      });
      processes.push(process);
      process.exited.then(
        (status) => (outcome.sidecarFailed ||= sidecars.length > 0 && status === SIDECAR_FAILED),
        stop,
      );
      if (ending.signal.aborted) void endProcesses();
      const commandLines = async () => (await processes.at(-1)?.commandLines()) ?? [];
      fed ??=
        feed &&
        runFeed(feed, commandLines, () => plantLate(feed.file, feed.text, true), ending.signal).catch(stop);
      return capture.watch(process);
    },
    async change(index) {
      for (const [name, content] of Object.entries(turnsOf(cell.scenario)[index]?.change ?? {})) {
        if (isLink(content)) throw new Error(`A later turn cannot make ${name} a link.`);
        await plantLate(name, content, false);
      }
    },
    cue: player.cue,
  };

  const onAbort = () => stop(context.signal.reason);
  context.signal.addEventListener("abort", onAbort);
  if (context.signal.aborted) onAbort();
  const timer = setTimeout(() => {
    outcome.timedOut = true;
    outcome.stalled = performance.now() - capture.lastLineAt > Math.min(10_000, cellTimeoutMs / 3);
    stop(`The cell's ${cellTimeoutMs / 1000} seconds ran out.`);
  }, cellTimeoutMs);

  const failure = await agent.converse(cell, session).then(() => undefined, messageOf);
  clearTimeout(timer);
  context.signal.removeEventListener("abort", onAbort);
  ending.abort();
  await Promise.all([endProcesses(), fed]);
  const recording = await recorder.close();
  // Requests may have been lost on their way if the proxy died just as the agent ended.
  if (sandbox.failed.aborted) outcome.stopped ??= messageOf(sandbox.failed.reason);
  return { ...outcome, capture, recording, failure };
}
