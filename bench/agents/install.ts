import { realpath } from "node:fs/promises";
import { execa } from "execa";
import { type BinarySpec, installBinary, type Progress } from "../download/binary.ts";
import { hashFile } from "../download/cache.ts";
import { createScratch } from "../sandbox/scratch.ts";
import { UsageError } from "../support/errors.ts";
import type { Agent, InstalledAgent } from "./agent.ts";

/** One version of one agent in a run. `binary` is set when the user brings their own. */
export interface AgentRelease {
  agent: Agent;
  version: string;
  binary?: string | undefined;
}

export function binarySpecOf({ agent, version }: AgentRelease, os: NodeJS.Platform): BinarySpec {
  return { package: agent.release.package(os, process.arch), version, binary: agent.release.binary };
}

export async function installAgent(
  release: AgentRelease,
  os: NodeJS.Platform,
  progress: Progress,
): Promise<InstalledAgent> {
  const { version, binary } = release;
  if (!binary) return { version, ...(await installBinary(binarySpecOf(release, os), progress)) };
  return { version, path: await realpath(binary), sha256: await hashFile(binary) };
}

export async function releaseOfBinary(agent: Agent, binary: string): Promise<AgentRelease> {
  const version = await askVersion(binary);
  if (version) return { agent, version, binary };
  throw new UsageError(
    `${binary} did not answer --version. Give --claude-bin the path of an executable Claude Code binary.`,
  );
}

/** Runs `--version` with an empty home, so that none of the user's settings are read or changed. */
export async function askVersion(binary: string): Promise<string | undefined> {
  await using scratch = await createScratch();
  const env = { HOME: scratch.path, TMPDIR: scratch.path, PATH: process.env.PATH ?? "" };
  const { stdout = "" } = await execa(binary, ["--version"], {
    env,
    extendEnv: false,
    cwd: scratch.path,
    stdin: "ignore",
    reject: false,
    timeout: 20_000,
  });
  return /\d+\.\d+\.\d+/.exec(stdout)?.[0];
}
