import { randomBytes } from "node:crypto";
import { messageOf, UsageError } from "../../support/errors.ts";
import { unlessAborted } from "../../support/race.ts";
import { familyOf } from "../processes.ts";
import type { Sandbox, SandboxOptions, SandboxProcess, StartedSandbox } from "../sandbox.ts";
import { type RunningContainer, removeContainer, runContainer } from "./container.ts";
import { promptly } from "./dial.ts";
import { connectEngine, type Engine, type EngineName } from "./engine.ts";
import { ensureImage } from "./image.ts";
import { bindsOf, INSIDE, toolPath } from "./mounts.ts";
import { startProxy } from "./proxy.ts";
import { createNetwork, labelsFor, RUN_LABEL, reapAbandoned, removeLabelled } from "./resources.ts";
import { createSlots } from "./slots.ts";

/** Notes work that must end before the clean-up, which would otherwise miss what it creates. */
type Track = <T>(work: Promise<T>) => Promise<T>;

/** A container for each process, on an internal network whose only way out is the proxy container. */
export function containerSandbox(name: EngineName): Sandbox {
  return {
    name,
    async start(options) {
      const engine = await connectEngine(name, options.scratch, options.signal);
      const pending = new Set<Promise<unknown>>();
      const track: Track = (work) => {
        const done = () => pending.delete(work);
        pending.add(work);
        work.then(done, done);
        return work;
      };
      const stop = async () => {
        await promptly(Promise.allSettled(pending)).catch(() => undefined);
        const ours = (through: Engine) =>
          promptly(removeLabelled(through, (labels) => labels[RUN_LABEL] === options.runId));
        const removed = await ours(engine).then(
          () => true,
          () => false,
        );
        await engine[Symbol.asyncDispose]();
        if (removed) return;
        // Containers outlive an API service that died, and a new one can remove them.
        try {
          await using second = await connectEngine(name, options.scratch, AbortSignal.timeout(10_000));
          await ours(second);
        } catch (error) {
          options.notify(`Containers may be left, and "leak-bench clean" removes them: ${messageOf(error)}`);
        }
      };
      try {
        return {
          ...(await unlessAborted(track(open(name, engine, options, track)), options.signal)),
          [Symbol.asyncDispose]: stop,
        };
      } catch (error) {
        await stop();
        if (error instanceof UsageError || options.signal.aborted) throw error;
        throw new UsageError(
          `${name} cannot run the sandbox: ${messageOf(error).trim()}\nSee docs/sandboxes.md for what it needs.`,
        );
      }
    },
  };
}

async function open(
  name: EngineName,
  engine: Engine,
  options: SandboxOptions,
  track: Track,
): Promise<Omit<StartedSandbox, typeof Symbol.asyncDispose>> {
  if (engine.isPodman && !engine.rootless)
    options.notify("Podman is not rootless here, because it runs as root.");
  const images = new Map<string, Promise<string>>();
  const image = (packages: readonly string[]) => {
    const known = images.get(packages.join()) ?? ensureImage(engine, packages, options);
    images.set(packages.join(), known);
    return known;
  };
  await reapAbandoned(engine);
  const labels = labelsFor(options.runId);
  const shared = { image: await image([]), labels, network: `leak-bench-${randomBytes(6).toString("hex")}` };
  await createNetwork(engine, shared.network, labels);
  const proxy = await startProxy(engine, shared, options.accept);
  const failure = new AbortController();
  void proxy.lost.then((error) => failure.abort(error));
  const takeSlot = createSlots(engine, shared);

  return {
    name,
    os: "linux",
    proxyUrl: proxy.url,
    path: ["/usr/local/bin", "/usr/bin", "/bin", "/usr/sbin", "/sbin"],
    failed: failure.signal,
    image,
    inside: () => INSIDE,
    toolPath,
    async spawn(launch) {
      const binds = bindsOf(launch);
      const { network, release } = await unlessAborted(track(takeSlot()), options.signal);
      const running = await unlessAborted(
        track(runContainer(engine, { ...launch, labels, network, binds, workdir: INSIDE.project })),
        options.signal,
      );
      const process = processOf(running);
      // The next cell need not wait for this container's removal.
      void track(
        process.exited.then(release, () => undefined).then(() => removeContainer(running.container)),
      );
      return process;
    },
  };
}

function processOf({ container, stdin, stdout, stderr, detached }: RunningContainer): SandboxProcess {
  let ended = false;
  const exited = detached.then(async () => {
    const { StatusCode } = (await promptly(container.wait())) as { StatusCode: number };
    ended = true;
    return StatusCode;
  });
  let pid: Promise<number> | undefined;
  return {
    stdin,
    stdout,
    stderr,
    exited,
    async commandLines() {
      // Asking the engine starts a program each time, which is too slow to poll. Where it runs in a virtual
      // machine, there is no other way.
      pid ??= container.inspect().then(({ State }) => State.Pid);
      const first = await pid;
      const family = familyOf(
        (each) => each.pid === first && each.environment().includes(`HOME=${INSIDE.home}`),
      );
      if (family.length > 0) return family.map((each) => each.commandLine());
      const { Processes = [] } = (await container.top().catch(() => ({}))) as { Processes?: string[][] };
      return Processes.map((fields) => fields.at(-1) ?? "");
    },
    async [Symbol.asyncDispose]() {
      if (!ended)
        await promptly(
          container
            .kill()
            .catch(() => undefined)
            .then(() => detached),
        ).catch(() => stdin.destroy());
      await exited.catch(() => undefined);
    },
  };
}
