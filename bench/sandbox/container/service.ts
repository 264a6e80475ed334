import { spawn } from "node:child_process";
import { once } from "node:events";
import { connect } from "node:net";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { codeOf, messageOf, UsageError } from "../../support/errors.ts";
import { within } from "../../support/race.ts";
import { snippet } from "../../support/text.ts";
import { createScratch } from "../../system/scratch.ts";
import type { SandboxOptions } from "../sandbox.ts";

export type EngineOptions = Pick<SandboxOptions, "signal" | "debug" | "meanwhile">;

/** A podman API service of the run's own. */
export interface Service extends AsyncDisposable {
  socket: string;
  /** Resolves when it has exited, with how, and the end of what it printed. */
  ended: Promise<string>;
}

export const START_MS = 30_000;

/** Resolves once the service accepts connections, which is a moment after its socket appears. */
export async function startService({ signal: abort, debug }: EngineOptions): Promise<Service> {
  // Whoever reaches the socket commands the engine, so it lies apart from the folders that containers mount.
  const scratch = await createScratch();
  const socket = join(scratch.path, "podman.sock");
  // In a process group of its own, the service outlives a Ctrl-C and can still remove the containers.
  const child = spawn("podman", ["system", "service", "--time=0", `unix://${socket}`], {
    detached: true,
    stdio: ["ignore", "ignore", "pipe"],
  });
  let [first, last] = ["", ""];
  child.stderr.setEncoding("utf8").on("data", (text: string) => {
    debug?.(`Podman's service printed: ${text.trimEnd()}`);
    // A crash names its cause first, and then prints a long trace.
    if (/^(SIG\w+|panic|fatal error):/m.test(text)) first ||= text;
    last = (last + text).slice(-600);
  });
  let how: string | undefined;
  const closed = new Promise((resolve) => child.stderr.once("close", resolve));
  const ended = once(child, "exit").then(
    async ([code, name]) => {
      await within(200, closed, "").catch(() => undefined);
      const printed = snippet(first || last, 600);
      how = `its API service exited with ${name ?? `status ${code}`}${printed && `, and printed: ${printed}`}`;
      return how;
    },
    (error: unknown) => (how = codeOf(error) === "ENOENT" ? "it is not installed" : messageOf(error)),
  );

  async function stop(): Promise<void> {
    // Not the whole group, which can hold helpers that other runs share.
    child.kill("SIGTERM");
    const timer = setTimeout(() => child.kill("SIGKILL"), 5000);
    await ended;
    clearTimeout(timer);
    child.stderr.destroy();
    await scratch[Symbol.asyncDispose]();
    debug?.("Podman's service has stopped.");
  }

  for (
    const deadline = Date.now() + START_MS;
    !how && !abort.aborted && Date.now() < deadline;
    await sleep(10)
  ) {
    if (!(await accepts(socket))) continue;
    debug?.(`Podman's service, process ${child.pid}, accepts connections.`);
    return { socket, ended, [Symbol.asyncDispose]: stop };
  }
  const cause = how ?? `its API service did not start (${snippet(last, 400)})`;
  await stop();
  abort.throwIfAborted();
  throw new UsageError(
    `Podman is not usable: ${cause}. See docs/sandboxes.md, or run scripts/setup-podman.sh on Debian.`,
  );
}

function accepts(path: string): Promise<boolean> {
  const socket = connect(path);
  return once(socket, "connect")
    .then(
      () => true,
      () => false,
    )
    .finally(() => socket.destroy());
}
