import { UsageError } from "../support/errors.ts";
import { hostSandbox } from "./host.ts";
import {
  NoEngine,
  type Sandbox,
  type SandboxName,
  type SandboxOptions,
  type StartedSandbox,
} from "./sandbox.ts";

export async function sandboxNamed(name: SandboxName): Promise<Sandbox> {
  return name === "host" ? hostSandbox : (await import("./container/index.ts")).containerSandbox(name);
}

/**
 * Starts the named sandbox, or else the first engine that works. `needsContainer` says what in the run is not
 * ours, if anything: only without such a thing, and where no engine answers, may it fall back to the host.
 */
export async function startSandbox(
  name: SandboxName | undefined,
  needsContainer: string | undefined,
  options: SandboxOptions,
): Promise<StartedSandbox> {
  if (name) return (await sandboxNamed(name)).start(options);
  const problems: string[] = [];
  const faults: string[] = [];
  for (const engine of ["podman", "docker"] as const) {
    try {
      const started = await (await sandboxNamed(engine)).start(options);
      for (const fault of faults) options.notify(`${fault}\nThis run uses ${engine}.`);
      return started;
    } catch (error) {
      if (!(error instanceof UsageError)) throw error;
      options.debug?.(error.message);
      if (error instanceof NoEngine) problems.push(error.message);
      else faults.push(`${engine} answers, but its sandbox did not start. ${error.message}`);
    }
  }
  if (faults.length > 0)
    throw new UsageError(`${faults.join("\n")}\nTo run without isolation, pass --sandbox host.`);
  if (options.isolation)
    throw new UsageError(`--isolation needs a container engine, and none is usable.\n${problems.join("\n")}`);
  if (needsContainer) {
    throw new UsageError(
      `No container engine is usable, and ${needsContainer} does not run on the host unless you ask for it. Fix an engine, or pass --sandbox host.\n${problems.join("\n")}`,
    );
  }
  options.notify('No container engine is usable, so this run uses the host sandbox. "doctor" says why.');
  return hostSandbox.start(options);
}
