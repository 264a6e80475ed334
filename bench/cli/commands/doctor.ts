import { text } from "node:stream/consumers";
import chalk from "chalk";
import type { Command } from "commander";
import { agentNamed, DEFAULT_AGENT, INSTRUCTION_FILES } from "../../agents/index.ts";
import { cached, evict } from "../../download/cache.ts";
import { EXIT } from "../../judge/exit-code.ts";
import { argsOf } from "../../options/args.ts";
import { resolveOptions } from "../../options/config.ts";
import type { RunOptions } from "../../options/options.ts";
import { OPTIONS } from "../../options/table.ts";
import { makeFolders } from "../../plant/plant.ts";
import { wrap } from "../../report/table.ts";
import { newRunId } from "../../results/store.ts";
import { sandboxNamed } from "../../sandbox/choose.ts";
import {
  type CellSandbox,
  NoEngine,
  SANDBOX_NAMES,
  type SandboxName,
  type StartedSandbox,
} from "../../sandbox/sandbox.ts";
import { selectSubjects } from "../../subjects/load.ts";
import { messageOf } from "../../support/errors.ts";
import { cacheRoot } from "../../support/locations.ts";
import { timedLog } from "../../support/timed-log.ts";
import { visibleLine } from "../../support/visible.ts";
import { which } from "../../support/which.ts";
import { amountOf } from "../../system/bounds.ts";
import { createScratch } from "../../system/scratch.ts";
import { flagOf } from "../flags.ts";
import { interruption } from "../interrupt.ts";
import { tell } from "../output.ts";

const ISOLATIONS = {
  namespaces: "Each cell gets fresh namespaces in a shared container.",
  container: "Each cell gets a container of its own.",
  none: "It isolates nothing.",
};

type Flags = Pick<RunOptions, "baseImage" | "debug">;

export function addDoctor(program: Command): void {
  program
    .command("doctor")
    .description("show what works on this machine, and the fix for what does not")
    .addOption(flagOf(OPTIONS.baseImage))
    .addOption(flagOf(OPTIONS.debug))
    .action(async (flags: Flags) => {
      const signal = interruption();
      const essentials = [
        await show("platform", platform),
        await show(
          "git",
          () => which("git") ?? fail("It is not on PATH, and some cases plant a repository. Install git."),
        ),
        await show("cache", cache),
        await show("registry", () => registry(signal)),
      ];
      const usable: SandboxName[] = [];
      let hasEngine = false;
      for (const name of SANDBOX_NAMES) {
        if (signal.aborted) break;
        const examine = () =>
          trySandbox(name, flags, signal).catch((error: unknown) => {
            hasEngine ||= !(error instanceof NoEngine);
            throw error;
          });
        // A run does not fall back to the host from an engine that answers.
        if ((await show(name, examine)) && !(name === "host" && hasEngine)) usable.push(name);
      }
      for (const { name, unavailable } of await selectSubjects(["all"]))
        if (unavailable) await show(name, () => fail(unavailable));
      const isReady = essentials.every(Boolean) && usable.length > 0;
      console.log(
        isReady ? `\nReady. A run uses the ${usable[0]} sandbox.` : "\nNot ready. Apply the fixes above.",
      );
      process.exitCode = signal.aborted ? EXIT.interrupted : isReady ? EXIT.ok : EXIT.usage;
    });
}

async function show(name: string, examine: () => string | Promise<string>): Promise<boolean> {
  const [works, detail] = await (async () => examine())().then(
    (found) => [true, found] as const,
    (error: unknown) => [false, messageOf(error)] as const,
  );
  const lines = detail.split("\n").flatMap((line) => wrap(visibleLine(line), 60));
  console.log(
    `${works ? chalk.green("ok") : chalk.yellow("no")}  ${name.padEnd(16)}${lines.join(`\n${" ".repeat(20)}`)}`,
  );
  return works;
}

function fail(message: string): never {
  throw new Error(message);
}

function platform(): string {
  if (process.platform === "win32") fail("Windows is not supported. Run leak-bench inside WSL.");
  return `Node ${process.versions.node} on ${process.platform} ${process.arch}`;
}

async function cache(): Promise<string> {
  await cached("doctor", async () => undefined);
  await evict("doctor");
  return cacheRoot();
}

async function registry(signal: AbortSignal): Promise<string> {
  const agent = agentNamed(DEFAULT_AGENT);
  const { pinned } = agent.distribution;
  const versions = await agent.distribution.versions(
    ["*"],
    AbortSignal.any([signal, AbortSignal.timeout(20_000)]),
  );
  return versions.includes(pinned)
    ? `It has ${agent.title} ${pinned}.`
    : fail(
        `It lacks ${agent.title} ${pinned}. Pass ${argsOf({ releases: [{ agent: agent.name, version: "latest" }] }).join(" ")}.`,
      );
}

/** Starts the sandbox as a run would, which builds its image, and runs a command in it. */
async function trySandbox(
  name: SandboxName,
  { baseImage, debug }: Flags,
  signal: AbortSignal,
): Promise<string> {
  await using scratch = await createScratch();
  const notify = (message: string) => tell(`note: ${message}`);
  const options = {
    runId: newRunId(),
    scratch: scratch.path,
    jobs: resolveOptions({}).jobs,
    baseImage,
    instructionFiles: INSTRUCTION_FILES,
    notify,
    debug: debug ? timedLog(notify) : undefined,
    signal,
  };
  await using sandbox = await (await sandboxNamed(name)).start(options);
  const spec = { folders: await makeFolders(scratch.path), tools: [], image: await sandbox.image([]) };
  await using cellSandbox = await sandbox.open(spec, (connection) => connection.destroy());
  await using probe = await cellSandbox.spawn({
    command: ["sh", "-c", "touch file && node --version"],
    env: { PATH: sandbox.path.join(":") },
  });
  const [version, problem, status] = await Promise.all([
    text(probe.stdout),
    text(probe.stderr),
    probe.exited,
  ]);
  if (status !== 0) fail(`A command failed inside it: ${problem.trim()}. See docs/sandboxes.md.`);
  return [
    `Runs commands, with Node ${version.trim().slice(1)}. ${ISOLATIONS[sandbox.isolation]}`,
    ...boundsOf(cellSandbox, sandbox),
    ...Object.entries(cellSandbox.lacks).map(
      ([program, why]) => `A cell that needs ${program} is not judged. ${why}`,
    ),
  ].join("\n");
}

function boundsOf({ bounds }: CellSandbox, { kernelLimits }: StartedSandbox): string[] {
  return (["processes", "memoryBytes", "diskBytes"] as const).map((name) => {
    const limit = kernelLimits[name];
    const kernel = limit ? `and ${limit}${name === "diskBytes" ? " on each file" : ""}` : "alone";
    return `At most ${amountOf(name, bounds)}: a watcher ${kernel}.`;
  });
}
