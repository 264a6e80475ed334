import { type AgentRelease, askVersion } from "../agents/release.ts";
import type { AgentChoice } from "../options/agents.ts";
import { UsageError } from "../support/errors.ts";

/** The versions that the user asked for, or the default. `mayRun` allows asking their own binary for its version. */
export async function versionSpecs(
  { agent: { distribution }, versions }: AgentChoice,
  mayRun: boolean,
): Promise<readonly string[]> {
  return versions.length > 0 ? versions : [(await distribution.own?.(mayRun)) ?? distribution.pinned];
}

export async function releasesOf(choice: AgentChoice, signal: AbortSignal): Promise<AgentRelease[]> {
  const { agent, binary } = choice;
  if (!binary) {
    const versions = await agent.distribution.versions(await versionSpecs(choice, true), signal);
    return versions.map((version) => ({ agent, version }));
  }
  const version = await askVersion(binary.path);
  if (version) return [{ agent, version, binary: binary.path }];
  throw new UsageError(
    `${binary.path} did not answer --version. Give ${binary.flag} the path of an executable ${agent.title} binary.`,
  );
}
