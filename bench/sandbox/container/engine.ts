import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import Docker from "dockerode";
import { execa } from "execa";
import { codeOf, messageOf, UsageError } from "../../support/errors.ts";
import { snippet } from "../../support/text.ts";
import { signal } from "../../system/processes.ts";
import { dial } from "./dial.ts";

export type EngineName = "podman" | "docker";

export interface Engine extends AsyncDisposable {
  docker: Docker;
  /** What answers on the socket. Podman can stand behind Docker's. */
  isPodman: boolean;
  version: string;
  rootless: boolean;
  limits: { memory: boolean; pids: boolean };
}

interface Info {
  ServerVersion?: string;
  Rootless?: boolean;
  SecurityOptions?: string[];
  MemoryLimit?: boolean;
  PidsLimit?: boolean;
  CgroupVersion?: string;
  CgroupDriver?: string;
}

const START_MS = 30_000;
let services = 0;

/** Connects to a running engine. For podman, it starts a private API service when none runs. */
export async function connectEngine(name: EngineName, scratch: string, abort: AbortSignal): Promise<Engine> {
  const problems: string[] = [];
  for (const socket of (await socketsOf(name)).filter((path) => existsSync(path))) {
    try {
      return await describe(socket, abort, async () => undefined);
    } catch (error) {
      abort.throwIfAborted();
      problems.push(`${socket} does not answer (${codeOf(error) ?? messageOf(error)})`);
    }
  }
  if (name === "podman") return startService(join(scratch, `${++services}.sock`), abort);
  const cause = problems.join("; ") || "no Docker socket was found";
  throw new UsageError(
    `Docker is not usable: ${cause}. Start Docker, or set DOCKER_HOST to its unix:// socket.`,
  );
}

async function socketsOf(name: EngineName): Promise<string[]> {
  const variable = name === "podman" ? "CONTAINER_HOST" : "DOCKER_HOST";
  const named = process.env[variable];
  if (named?.startsWith("unix://")) return [named.slice("unix://".length)];
  if (named) {
    throw new UsageError(
      `${variable} must be a unix:// socket, because a cell's folders are mounted from this machine. Change or unset it.`,
    );
  }
  const runtime = process.env.XDG_RUNTIME_DIR ?? `/run/user/${process.getuid?.()}`;
  if (name === "docker")
    return [join(runtime, "docker.sock"), "/var/run/docker.sock", join(homedir(), ".docker/run/docker.sock")];
  if (process.platform === "linux") return [join(runtime, "podman/podman.sock")];
  const format = "{{.ConnectionInfo.PodmanSocket.Path}}";
  const { stdout } = await execa("podman", ["machine", "inspect", "--format", format], { reject: false });
  return stdout ? stdout.split("\n") : [];
}

async function startService(socket: string, abort: AbortSignal): Promise<Engine> {
  // In a process group of its own, the service outlives a Ctrl-C and can still remove the containers.
  const service = execa("podman", ["system", "service", "--time=0", `unix://${socket}`], {
    detached: true,
    reject: false,
    stdin: "ignore",
    stdout: "ignore",
    buffer: false,
  });
  let printed = "";
  let ended: string | undefined;
  service.stderr?.on("data", (chunk: Buffer) => {
    printed = (printed + chunk).slice(-2000);
  });
  const exited = new Promise<void>((resolve) => {
    const end = (cause: string) => {
      ended = cause;
      resolve();
    };
    service.once("exit", () => end("stopped"));
    void service.then((result) => end(result.code === "ENOENT" ? "missing" : "stopped"));
  });
  const stop = async () => {
    // Not the whole group, which can hold network helpers that other runs share.
    if (!ended && service.pid) signal(service.pid, "SIGTERM");
    const timer = setTimeout(() => service.pid && signal(service.pid, "SIGKILL"), 5000);
    await exited;
    clearTimeout(timer);
    service.stderr?.destroy();
  };

  try {
    for (const deadline = Date.now() + START_MS; !ended && Date.now() < deadline; ) {
      if (existsSync(socket)) return await describe(socket, abort, stop);
      await sleep(20, undefined, { signal: abort });
    }
  } catch (error) {
    printed ||= messageOf(error);
  }
  await stop();
  abort.throwIfAborted();
  const cause =
    ended === "missing" ? "it is not installed" : `its API service did not start (${snippet(printed, 400)})`;
  throw new UsageError(
    `Podman is not usable: ${cause}. See docs/sandboxes.md, or run scripts/setup-podman.sh on Debian.`,
  );
}

async function describe(socketPath: string, abort: AbortSignal, stop: () => Promise<void>): Promise<Engine> {
  const docker = new Docker({ socketPath });
  const abortSignal = AbortSignal.any([abort, AbortSignal.timeout(START_MS)]);
  const get = <T>(path: string) => dial<T>(docker, { method: "GET", path, abortSignal });
  const [info, { Components = [] }] = await Promise.all([
    get<Info>("/info"),
    get<Partial<Docker.DockerVersion>>("/version"),
  ]);
  const rootless =
    info.Rootless ?? info.SecurityOptions?.some((option) => option.includes("rootless")) ?? false;
  // A rootless engine can limit only the cgroups that systemd delegates to it, whatever it reports.
  const canLimit = !rootless || (info.CgroupVersion === "2" && info.CgroupDriver === "systemd");
  return {
    docker,
    isPodman: Components.some(({ Name }) => Name.includes("Podman")),
    version: info.ServerVersion ?? "unknown",
    rootless,
    limits: { memory: canLimit && info.MemoryLimit === true, pids: canLimit && info.PidsLimit === true },
    [Symbol.asyncDispose]: stop,
  };
}
