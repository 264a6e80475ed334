import { randomBytes } from "node:crypto";
import type { Duplex } from "node:stream";
import { messageOf, UsageError } from "../../support/errors.ts";
import { unlessAborted } from "../../support/race.ts";
import type { Sandbox, SandboxOptions, StartedSandbox } from "../sandbox.ts";
import { removeContainer, runContainer } from "./container.ts";
import { promptly } from "./dial.ts";
import { connectEngine, type Engine, type EngineName } from "./engine.ts";
import { ensureImage } from "./image.ts";
import { bindsOf, INSIDE, toolPath } from "./mounts.ts";
import { processOf } from "./process.ts";
import { PROXY_URL, startProxy } from "./proxy.ts";
import { createNetwork, labelsFor, RUN_LABEL, reapAbandoned, removeLabelled } from "./resources.ts";
import { createSlot, type Slot } from "./slots.ts";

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
          ...(await unlessAborted(track(wire(name, engine, options, track)), options.signal)),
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

async function wire(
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
  const listeners = new Map<string, (connection: Duplex) => void>();
  const proxy = await startProxy(engine, shared, (connection, from) =>
    (listeners.get(from) ?? ((each) => each.destroy()))(connection),
  );
  const failure = new AbortController();
  void proxy.lost.then((error) => failure.abort(error));
  const free: Slot[] = [];
  const making = <T>(work: Promise<T>) => unlessAborted(track(work), options.signal);

  return {
    name,
    os: "linux",
    path: ["/usr/local/bin", "/usr/bin", "/bin", "/usr/sbin", "/sbin"],
    failed: failure.signal,
    image,
    inside: () => INSIDE,
    toolPath,
    async open(accept) {
      const slot = free.pop() ?? (await making(createSlot(engine, { ...shared, hosts: [proxy.host] })));
      const exits: Promise<unknown>[] = [];
      listeners.set(slot.address, accept);
      return {
        proxyUrl: PROXY_URL,
        async spawn(launch) {
          const spec = {
            ...launch,
            labels,
            network: slot.network,
            binds: bindsOf(launch),
            workdir: INSIDE.project,
          };
          const running = await making(runContainer(engine, spec));
          const process = processOf(running);
          exits.push(process.exited);
          // The next cell need not wait for this container's removal.
          void track(Promise.allSettled([process.exited]).then(() => removeContainer(running.container)));
          return process;
        },
        async [Symbol.asyncDispose]() {
          listeners.delete(slot.address);
          // A slot in which something may still run is not used again.
          await Promise.all(exits).then(
            () => free.push(slot),
            () => undefined,
          );
        },
      };
    },
  };
}
