import { claudeCode } from "../../bench/agents/claude/index.ts";
import { installAgent } from "../../bench/agents/release.ts";
import { containerSandbox } from "../../bench/sandbox/container/index.ts";
import { createScratch } from "../../bench/system/scratch.ts";

/** Downloads the agent and builds the image once, and tells the tests whether rootless podman works. */
export default async function setup(project) {
  const progress = { notify: console.error, signal: new AbortController().signal };
  const agent = installAgent(
    { agent: claudeCode, version: claudeCode.distribution.pinned },
    process.platform,
    progress,
  );
  const [installed, problem] = await Promise.all([agent, podmanProblem(progress)]);
  project.provide("claudeBinary", installed.path);
  project.provide("podmanProblem", problem);
  if (problem) console.error(`The tests that need rootless podman cannot run: ${problem}`);
}

async function podmanProblem(progress) {
  if (process.getuid() === 0) return "this is root. See docs/development.md.";
  const scratch = await createScratch();
  try {
    const sandbox = await containerSandbox("podman").start({
      ...progress,
      runId: `setup-${process.pid}`,
      scratch: scratch.path,
    });
    await sandbox[Symbol.asyncDispose]();
    return "";
  } catch (error) {
    return error.message;
  } finally {
    await scratch[Symbol.asyncDispose]();
  }
}
