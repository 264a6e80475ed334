import { existsSync } from "node:fs";
import { type Duplex, PassThrough, type Readable } from "node:stream";
import type Docker from "dockerode";
import { type Bounds, HEADROOM } from "../../system/bounds.ts";
import { OUTSIDE_ADDRESS, RECORDER_HOST } from "./calls.ts";
import { dial, promptly } from "./dial.ts";
import type { Engine } from "./engine.ts";
import { splitOutputs } from "./outputs.ts";
import { type Labels, newContainerName } from "./resources.ts";
import { SECCOMP_PROFILE } from "./seccomp.ts";

export interface ContainerSpec {
  image: string;
  command: readonly string[];
  labels: Labels;
  /** Its mounts, from a `Binder`. */
  binds: string[];
  bounds: Bounds;
  /** Whether bubblewrap is to work in it. */
  nests: boolean;
  /** Set for a set-up step alone, which gets the engine's usual network, and these variables. */
  online?: Record<string, string> | undefined;
}

export interface RunningContainer {
  container: Docker.Container;
  stdin: Duplex;
  stdout: Readable;
  stderr: Readable;
  /** Resolves when the outputs end: the container has exited, or the engine is gone. */
  detached: Promise<void>;
}

const HAS_IPV6 = existsSync("/proc/sys/net/ipv6");
/** What Docker masks outside `/proc`. */
const MASKED_IN_SYS = ["/sys/firmware", "/sys/devices/virtual/powercap"];

/** Starts a locked-down container, attached to its standard streams. */
export async function runContainer(engine: Engine, spec: ContainerSpec): Promise<RunningContainer> {
  const container = await engine.inTurn(() => engine.docker.createContainer(configOf(engine, spec)));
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
    splitOutputs(stdin, stdout, stderr);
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

function securityOf({ isPodman, security }: Engine, nests: boolean): Docker.HostConfig {
  const always = "no-new-privileges";
  if (!nests) return { SecurityOpt: [always] };
  if (isPodman) return { SecurityOpt: [always, "unmask=/proc/*"] };
  return {
    SecurityOpt: [always, ...(security.builtInSeccomp ? [`seccomp=${SECCOMP_PROFILE}`] : [])],
    MaskedPaths: MASKED_IN_SYS,
    ReadonlyPaths: [],
  };
}

function configOf(engine: Engine, spec: ContainerSpec): Docker.ContainerCreateOptions {
  const { isPodman, rootless, limits } = engine;
  const { uid, gid } = engine.user;
  return {
    name: newContainerName(),
    Image: spec.image,
    Entrypoint: spec.command.slice(0, 1),
    Cmd: spec.command.slice(1),
    WorkingDir: "/",
    User: `${uid}:${gid}`,
    Labels: spec.labels,
    ...(spec.online && { Env: Object.entries(spec.online).map((pair) => pair.join("=")) }),
    OpenStdin: true,
    StdinOnce: true,
    AttachStdin: true,
    AttachStdout: true,
    AttachStderr: true,
    StopSignal: "SIGKILL",
    StopTimeout: 0,
    HostConfig: {
      NetworkMode: spec.online ? "default" : "none",
      ...(isPodman && rootless && { UsernsMode: "keep-id" }),
      ReadonlyRootfs: true,
      CapDrop: ["ALL"],
      ...securityOf(engine, spec.nests),
      Binds: spec.binds,
      ExtraHosts: [`${RECORDER_HOST}:127.0.0.1`],
      // Without a network, podman leaves the image's `resolv.conf` in place. Docker always writes its own.
      ...(!isPodman && !spec.online && { Dns: [OUTSIDE_ADDRESS], DnsSearch: ["."] }),
      Sysctls: {
        "net.ipv4.ip_unprivileged_port_start": "0",
        // Docker may switch IPv6 off, and the kernel then keeps no count of attempts to use it.
        ...(!isPodman && !spec.online && HAS_IPV6 && { "net.ipv6.conf.lo.disable_ipv6": "0" }),
      },
      LogConfig: { Type: "none", Config: {} },
      ...(limits.memory && { Memory: spec.bounds.memoryBytes }),
      ...(limits.pids && { PidsLimit: HEADROOM * spec.bounds.processes }),
    },
  };
}
