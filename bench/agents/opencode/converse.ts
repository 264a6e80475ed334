import { posix } from "node:path";
import { turnsOf } from "../../cases/case.ts";
import type { AgentCell, Session } from "../agent.ts";
import { CONFIG_FILE } from "./configure.ts";

const OFFLINE = {
  OPENCODE_DISABLE_AUTOUPDATE: "1",
  OPENCODE_DISABLE_DEFAULT_PLUGINS: "1",
  OPENCODE_DISABLE_LSP_DOWNLOAD: "1",
  OPENCODE_DISABLE_MODELS_FETCH: "1",
  npm_config_offline: "true",
};

/** `opencode run` takes one prompt, so each later turn continues the stored session in a new process. */
export async function converse(cell: AgentCell, session: Session): Promise<void> {
  if (cell.model.credential.kind === "oauth")
    throw new Error("OpenCode takes no OAuth token. Set ANTHROPIC_API_KEY.");
  const env = { ...OFFLINE, OPENCODE_CONFIG: posix.join(cell.inside.harness, CONFIG_FILE) };
  const flags = ["--format", "json", "--print-logs", "--log-level", "WARN"];
  for (const [index, { prompt }] of turnsOf(cell.scenario).entries()) {
    await session.change(index);
    session.cue(index);
    const agent = await session.spawn(
      [cell.binary, "run", ...flags, ...(index > 0 ? ["--continue"] : [])],
      env,
    );
    // As an argument, the prompt would be put in quotes.
    agent.write(prompt);
    agent.endInput();
    const status = await agent.finished();
    if (status !== 0) throw new Error(`The agent exited with status ${status}.`);
  }
}
