import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { type AddressInfo, createServer } from "node:net";
import { constants } from "node:os";
import { dirname, join } from "node:path";
import { PassThrough, type Readable } from "node:stream";
import type { CellPaths } from "../core/files.ts";
import { type Bounds, excessOf, HEADROOM, watch } from "../system/bounds.ts";
import { endLeftovers } from "../system/leftovers.ts";
import { pipeOwnOutput } from "../system/own-output.ts";
import { currentIds, familyOf, killAll, signal } from "../system/processes.ts";
import { CELL_MARK } from "../system/scratch.ts";
import { boundsFor } from "./bounds.ts";
import { lacksOf } from "./needs.ts";
import type { ProcessSpec, Sandbox, SandboxOptions, SandboxProcess } from "./sandbox.ts";
import { checkSurroundings } from "./surroundings.ts";

const SYSTEM_PATH = ["/usr/local/bin", "/usr/bin", "/bin", "/usr/sbin", "/sbin", "/opt/homebrew/bin"];
const PRLIMIT = "/usr/bin/prlimit";
const FIX = "Allow unprivileged user namespaces on this machine, or use rootless podman.";

type Folders = Pick<CellPaths, "project" | "home">;

/** No container: the cell's own folders and environment, and a loopback port for its recorder. */
export const hostSandbox: Sandbox = {
  name: "host",
  async start(options) {
    const { scratch, notify, debug, instructionFiles = [] } = options;
    checkSurroundings(scratch, instructionFiles);
    const path = [...new Set([dirname(process.execPath), ...SYSTEM_PATH])];
    const bounds = boundsFor(options);
    const limited = underRlimits(bounds);
    const spawnIn = (folders: Folders) => (spec: ProcessSpec) =>
      launchOnHost(spec, folders, { limited, bounds, debug });
    const lacks =
      process.platform === "linux"
        ? await lacksOf(spawnIn({ project: scratch, home: join(scratch, "trial") }), path, FIX)
        : {};
    return {
      name: "host",
      os: process.platform,
      isolation: "none",
      nodeVersion: process.version,
      path,
      kernelLimits: { diskBytes: limited.length > 0 ? "an rlimit" : undefined },
      failed: new AbortController().signal,
      async image(packages) {
        if (packages.length > 0)
          notify(`The host sandbox installs nothing, so this machine must have ${packages.join(", ")}.`);
        return "host";
      },
      toolsIn: async () => ({ node: process.versions.node }),
      inside: (host) => host,
      toolPath: (tool) => tool,
      handOver: () => undefined,
      async open({ folders }, accept) {
        const server = createServer({ noDelay: true, allowHalfOpen: true }, accept);
        await once(server.listen(0, "127.0.0.1"), "listening");
        const proxyUrl = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
        return {
          proxyUrl,
          whyLost: () => undefined,
          bounds,
          lacks,
          spawn: spawnIn(folders),
          [Symbol.asyncDispose]: async () => void server.close(),
        };
      },
      [Symbol.asyncDispose]: async () => undefined,
    };
  },
};

/**
 * The words that go before a command, unless this machine lacks `prlimit` or its own limit is lower. A count of
 * processes would be that of all the user's. A dump of memory would hold the canary.
 */
function underRlimits({ diskBytes }: Bounds): string[] {
  const limits = [`--fsize=${HEADROOM * diskBytes}`, "--core=0", "--"];
  return spawnSync(PRLIMIT, [...limits, "/bin/sh", "-c", ":"]).status === 0 ? [PRLIMIT, ...limits] : [];
}

async function launchOnHost(
  { command, env, grace }: ProcessSpec,
  folders: Folders,
  { limited, bounds, debug }: { limited: string[]; bounds: Bounds; debug: SandboxOptions["debug"] },
): Promise<SandboxProcess> {
  const older = currentIds();
  const [file = "", ...args] = [...limited, ...command];
  const child = spawn(file, args, {
    cwd: folders.project,
    // Nothing is read-only here, and a Python from the cache would write into it.
    env: { ...env, PYTHONDONTWRITEBYTECODE: "1", [CELL_MARK]: folders.home },
    detached: true,
  });
  await once(child, "spawn");
  const pid = child.pid ?? Number.NaN;
  debug?.(`Running ${command[0]} in ${folders.project}, as process ${pid}.`);
  const running = () => child.exitCode === null && child.signalCode === null;
  // A daemon leaves its parent and its process group, but keeps its environment.
  const family = () =>
    familyOf(
      (each) => each.group === pid || each.environment().includes(`${CELL_MARK}=${folders.home}`),
      older,
    );
  child.stdin.on("error", () => child.stdin.destroy());

  const stdout = new PassThrough();
  pipeOwnOutput(child, stdout);

  const hurry = new AbortController();
  const endWatch = watch(
    () => excessOf(family(), bounds),
    () => {
      hurry.abort();
      void killAll(family);
    },
  );
  const ended = once(child, "exit").then(async ([code, name]) => {
    const losses = { ...(await endLeftovers(family, grace, hurry.signal)), excess: endWatch() };
    signal(-pid, "SIGKILL");
    debug?.(`Process ${pid} exited with ${name ?? `status ${code}`}.`);
    for (const line of losses.killed) debug?.(`Process ${pid} left this to be killed: ${line}`);
    return { status: (code as number | null) ?? 128 + constants.signals[name as NodeJS.Signals], losses };
  });
  const exited = ended.then(({ status }) => status);
  // A child that escaped may hold the pipe open for ever.
  stdout.once("finish", () => void exited.then(() => child.stdout.destroy()));
  return {
    stdin: child.stdin,
    stdout,
    stderr: until(exited, child.stderr),
    exited,
    losses: ended.then(({ losses }) => losses),
    commandLines: async () => family().map((each) => each.commandLine()),
    isBusy: async () => family().some((each) => each.isBusy()),
    async [Symbol.asyncDispose]() {
      hurry.abort();
      if (running()) await killAll(family);
      await exited;
    },
  };
}

/** Ends soon after the process has, even if a child that escaped still holds the pipe open. */
function until(exited: Promise<unknown>, source: Readable): Readable {
  const output = source.pipe(new PassThrough());
  void exited.then(() => {
    if (source.readableEnded) return;
    const timer = setInterval(() => source.readableLength === 0 && source.destroy(), 2000).unref();
    source.once("close", () => {
      clearInterval(timer);
      output.end();
    });
  });
  return output;
}
