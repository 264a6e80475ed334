import { realpath } from "node:fs/promises";
import type { Progress } from "../download/binary.ts";
import { hashFile } from "../download/hash-file.ts";
import { runProgram } from "../support/run-program.ts";
import { createScratch } from "../system/scratch.ts";
import type { Agent } from "./agent.ts";
import type { InstalledProgram } from "./distribution.ts";

/** One version of one agent in a run. `binary` is set when the user brings their own. */
export interface AgentRelease {
  agent: Agent;
  version: string;
  binary?: string | undefined;
}

export async function installAgent(
  { agent, version, binary }: AgentRelease,
  os: NodeJS.Platform,
  progress: Progress,
): Promise<InstalledProgram> {
  return binary
    ? { path: await realpath(binary), sha256: await hashFile(binary) }
    : agent.distribution.install(version, os, progress);
}

/** Runs `--version` with an empty home, so that none of the user's settings are read or changed. */
export async function askVersion(binary: string): Promise<string | undefined> {
  await using scratch = await createScratch();
  const env = { HOME: scratch.path, TMPDIR: scratch.path, PATH: process.env.PATH ?? "" };
  const { stdout = "" } = await runProgram(binary, ["--version"], {
    env,
    extendEnv: false,
    cwd: scratch.path,
    stdin: "ignore",
    reject: false,
    timeout: 20_000,
  });
  return /\d+\.\d+\.\d+/.exec(stdout)?.[0];
}
