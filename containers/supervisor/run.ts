import { type ChildProcess, spawn } from "node:child_process";
import { createSocket } from "node:dgram";
import { once } from "node:events";
import { createServer } from "node:net";
import { constants } from "node:os";
import {
  DIRECT_PORTS,
  DNS_PORT,
  type Ending,
  OUTSIDE_ADDRESS,
  type RunSpec,
} from "../../bench/sandbox/container/calls.ts";
import { excessOf, watch } from "../../bench/system/bounds.ts";
import { endLeftovers } from "../../bench/system/leftovers.ts";
import { pipeOwnOutput } from "../../bench/system/own-output.ts";
import { killAll } from "../../bench/system/processes.ts";
import { watchCgroup } from "./cgroup.ts";
import { spawnInNamespaces } from "./namespaces.ts";
import { cellProcesses, processesInNamespaces } from "./processes.ts";
import { type Harness, Relay } from "./relay.ts";

/** `hurry` aborts when the harness wants the process ended at once. */
export async function run(given: RunSpec, harness: Harness, hurry: AbortSignal): Promise<Ending> {
  const spec = { ...given, env: { ...(process.env as Record<string, string>), ...given.env } };
  // A NUL ends one of bubblewrap's options, so the rest of the value would be read as more.
  if (
    Object.entries(spec.env)
      .flat()
      .some((text) => text.includes("\0"))
  )
    throw new Error("A variable holds a NUL.");
  const relay = new Relay(harness);
  const cgroupExcess = watchCgroup(spec);
  let killing: Promise<void> | undefined;
  const endWatch = watch(
    () => cgroupExcess() ?? excessOf(cellProcesses(), spec.bounds),
    () => (killing = killAll(cellProcesses, Infinity)),
  );
  try {
    const child = spec.mounts ? spawnInNamespaces(spec, spec.mounts, relay) : await spawnHere(spec, relay);
    if (hurry.aborted && child.pid) child.kill("SIGKILL");
    const [stdio, stderr] = [harness.open("/stdio"), harness.open("/stderr").resume()];
    if (child.stdin) stdio.pipe(child.stdin.on("error", () => stdio.resume()));
    pipeOwnOutput(child, stdio);
    child.stderr?.pipe(stderr);
    const [code, signal] = (await once(child, "exit")) as [number | null, NodeJS.Signals];
    const losses = await endLeftovers(spec.mounts ? processesInNamespaces : cellProcesses, spec.grace, hurry);
    return { status: code ?? 128 + constants.signals[signal], losses: { ...losses, excess: endWatch() } };
  } finally {
    endWatch();
    // It would go on to kill the next cell's processes.
    await killing;
    await killAll(cellProcesses, Infinity);
    await relay.close();
  }
}

/** Starts a command beside the supervisor, in a container that is the cell's own. */
async function spawnHere(
  { command: [file, ...args], cwd, env, port }: RunSpec,
  relay: Relay,
): Promise<ChildProcess> {
  const serve = async (socket: Parameters<Relay["serve"]>[0]) => {
    await once(socket, "listening");
    relay.serve(socket);
  };
  await serve(createServer().listen(port, "127.0.0.1"));
  // An engine may keep the low ports shut. The run's trial finds that out, and says what it means.
  await Promise.allSettled([
    serve(createSocket("udp4").bind(DNS_PORT, OUTSIDE_ADDRESS)),
    ...DIRECT_PORTS.map((each) => serve(createServer().listen(each, OUTSIDE_ADDRESS))),
  ]);
  relay.watch(process.pid);
  return spawn(file, args, { cwd, env });
}
