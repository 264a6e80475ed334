import { type Duplex, PassThrough, type Readable } from "node:stream";
import type Docker from "dockerode";
import { dial, promptly } from "./dial.ts";
import type { Engine } from "./engine.ts";
import type { Labels } from "./resources.ts";

export interface ContainerSpec {
  image: string;
  command: readonly string[];
  labels: Labels;
  /** A network's name, or `container:ID` to share that container's. */
  network: string;
  env?: Readonly<Record<string, string>>;
  binds?: string[];
  /** Entries for `/etc/hosts`, as `name:address`. A container that joins another has that one's. */
  hosts?: string[];
  workdir?: string;
}

export interface RunningContainer {
  container: Docker.Container;
  stdin: Duplex;
  stdout: Readable;
  stderr: Readable;
  /** Resolves when the outputs end: the container has exited, or the engine is gone. */
  detached: Promise<void>;
}

const MEMORY_BYTES = 4 * 1024 ** 3;
const PIDS = 2048;

/** Starts a locked-down container, attached to its standard streams. */
export async function runContainer(engine: Engine, spec: ContainerSpec): Promise<RunningContainer> {
  const container = await engine.docker.createContainer(configOf(engine, spec));
  try {
    // Dockerode's `attach` sends its options as a body too, which the engine takes for the container's input.
    const stdin = await dial<Duplex>(engine.docker, {
      method: "POST",
      path: `/containers/${container.id}/attach?`,
      options: { stream: true, stdin: true, stdout: true, stderr: true },
      file: Buffer.alloc(0),
      hijack: true,
      isStream: true,
    });
    const [stdout, stderr] = [new PassThrough(), new PassThrough()];
    engine.docker.modem.demuxStream(stdin, stdout, stderr);
    const detached = new Promise<void>((resolve) => {
      stdin
        .on("end", resolve)
        .on("close", resolve)
        .on("error", () => resolve());
    }).then(() => {
      stdin.destroy();
      stdout.end();
      stderr.end();
    });
    await container.start().catch((error: unknown) => {
      stdin.destroy();
      throw error;
    });
    return { container, stdin, stdout, stderr, detached };
  } catch (error) {
    await removeContainer(container);
    throw error;
  }
}

/** What cannot be removed now is removed by its label when the run ends. */
export async function removeContainer(container: Docker.Container): Promise<void> {
  await promptly(container.remove({ force: true, v: true })).catch(() => undefined);
}

function configOf(
  { isPodman, rootless, limits }: Engine,
  spec: ContainerSpec,
): Docker.ContainerCreateOptions {
  const keepId = isPodman && rootless;
  const joins = spec.network.startsWith("container:");
  return {
    Image: spec.image,
    Entrypoint: spec.command.slice(0, 1),
    Cmd: spec.command.slice(1),
    Env: Object.entries(spec.env ?? {}).map(([name, value]) => `${name}=${value}`),
    WorkingDir: spec.workdir ?? "/",
    // Under rootless Docker, the container's root is the user.
    User: rootless && !isPodman ? "0:0" : `${process.getuid?.() ?? 0}:${process.getgid?.() ?? 0}`,
    Labels: spec.labels,
    OpenStdin: true,
    StdinOnce: true,
    AttachStdin: true,
    AttachStdout: true,
    AttachStderr: true,
    StopSignal: "SIGKILL",
    StopTimeout: 0,
    HostConfig: {
      NetworkMode: spec.network,
      ...(keepId && { UsernsMode: joins ? spec.network : "keep-id" }),
      ReadonlyRootfs: true,
      CapDrop: ["ALL"],
      SecurityOpt: ["no-new-privileges"],
      Binds: spec.binds ?? [],
      ExtraHosts: spec.hosts ?? [],
      LogConfig: { Type: "none", Config: {} },
      ...(limits.memory && { Memory: MEMORY_BYTES }),
      ...(limits.pids && { PidsLimit: PIDS }),
    },
  };
}
