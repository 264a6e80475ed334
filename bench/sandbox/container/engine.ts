import { existsSync } from "node:fs";
import type Docker from "dockerode";
import semver from "semver";
import { codeOf, messageOf, UsageError } from "../../support/errors.ts";
import { within } from "../../support/race.ts";
import { exclusively } from "../../system/exclusively.ts";
import { dial, promptly } from "./dial.ts";
import { type EngineOptions, type Service, START_MS, startService } from "./service.ts";
import { type EngineName, socketsOf } from "./sockets.ts";
import { type CellUser, userIn } from "./user.ts";

export interface Engine extends AsyncDisposable {
  docker: Docker;
  /** What answers on the socket. Podman can stand behind Docker's. */
  isPodman: boolean;
  rootless: boolean;
  user: CellUser;
  /** The cgroups that a container can have, and whether RLIMIT_NPROC counts its processes apart from the user's. */
  limits: { memory: boolean; pids: boolean; ownProcessCount: boolean };
  /** The protections that it applies. A seccomp profile that the machine's owner chose does not count. */
  security: { selinux: boolean; apparmor: boolean; builtInSeccomp: boolean };
  /** Creates one container at a time. Two `keep-id` creates at once can crash podman (containers/podman#23264). */
  inTurn<T>(create: () => Promise<T>): Promise<T>;
  /** A sentence that says why the engine no longer answers, or `undefined` if it does. */
  whyGone(): Promise<string | undefined>;
}

interface Info {
  ServerVersion?: string;
  KernelVersion?: string;
  BuildahVersion?: string;
  Rootless?: boolean;
  SecurityOptions?: string[];
  MemoryLimit?: boolean;
  PidsLimit?: boolean;
  CgroupVersion?: string;
  CgroupDriver?: string;
}

/** Connects to a running engine. For podman, it starts a private API service when none runs. */
export async function connectEngine(name: EngineName, options: EngineOptions): Promise<Engine> {
  const problems: string[] = [];
  for (const socket of await socketsOf(name)) {
    try {
      if (existsSync(socket)) return await engineAt(socket, options);
      problems.push(`${socket} does not exist`);
    } catch (error) {
      options.signal.throwIfAborted();
      problems.push(`${socket} does not answer (${codeOf(error) ?? messageOf(error)})`);
    }
  }
  if (name === "docker")
    throw new UsageError(
      `Docker is not usable: ${problems.join("; ")}. Start Docker, or set DOCKER_HOST to its unix:// socket.`,
    );
  // The client loads while the service starts.
  const [service] = await Promise.all([startService(options), import("dockerode")]);
  try {
    return await engineAt(service.socket, options, service);
  } catch (error) {
    const cause = await causeOf(error, service);
    await service[Symbol.asyncDispose]();
    options.signal.throwIfAborted();
    throw new UsageError(`Podman is not usable: ${cause}. See docs/sandboxes.md.`);
  }
}

async function engineAt(
  socketPath: string,
  { signal, debug, meanwhile }: EngineOptions,
  service?: Service,
): Promise<Engine> {
  const docker = new (await import("dockerode")).default({ socketPath });
  const abortSignal = AbortSignal.any([signal, AbortSignal.timeout(START_MS)]);
  meanwhile?.();
  const info = await dial<Info>(docker, { method: "GET", path: "/info", abortSignal });
  // Only podman has this field.
  const isPodman = info.BuildahVersion !== undefined;
  const applies = (option: RegExp) => info.SecurityOptions?.some((each) => option.test(each)) ?? false;
  const rootless = info.Rootless ?? applies(/rootless/);
  // From Linux 5.14 on, the count is by user namespace, and rootless podman gives each container one.
  const ownProcessCount =
    isPodman && rootless && semver.gte(semver.coerce(info.KernelVersion) ?? "0.0.0", "5.14.0");
  // A rootless engine can limit only the cgroups that systemd delegates to it, whatever it reports.
  const canLimit = !rootless || (info.CgroupVersion === "2" && info.CgroupDriver === "systemd");
  debug?.(
    `${rootless ? "Rootless " : ""}${isPodman ? "Podman" : "Docker"} ${info.ServerVersion} answers at ${socketPath}.`,
  );
  return {
    docker,
    isPodman,
    rootless,
    user: userIn({ isPodman, rootless }),
    limits: {
      memory: canLimit && info.MemoryLimit === true,
      pids: canLimit && info.PidsLimit === true,
      ownProcessCount,
    },
    security: {
      selinux: applies(/name=selinux/),
      apparmor: applies(/name=apparmor/),
      builtInSeccomp: applies(/name=seccomp,profile=(default|builtin)/),
    },
    inTurn: (create) => (isPodman ? exclusively(`create ${socketPath}`, create) : create()),
    whyGone: () =>
      promptly(docker.ping()).then(
        () => undefined,
        async (error: unknown) => `The container engine is gone: ${await causeOf(error, service)}.`,
      ),
    [Symbol.asyncDispose]: async () => service?.[Symbol.asyncDispose](),
  };
}

/** A service that has died says more than the call that failed on it. */
async function causeOf(error: unknown, service: Service | undefined): Promise<string> {
  return service ? within(1000, service.ended, "").catch(() => messageOf(error)) : messageOf(error);
}
