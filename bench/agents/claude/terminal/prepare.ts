import { mkdir, writeFile } from "node:fs/promises";
import { join, posix } from "node:path";
import deepmerge from "deepmerge";
import { turnsOf } from "../../../core/case.ts";
import { writeTree } from "../../../plant/files.ts";
import { builtProgram } from "../../../support/programs.ts";
import type { AgentCell } from "../../agent.ts";
import { readPluginFile } from "../marketplace.ts";

/** Earlier versions do not log a hook that prints nothing, so nothing could show that it ran. */
export const TERMINAL_VERSIONS = ">=2.1.296";

/** Claude Code's own place for such a log, which a wrapper's sandbox leaves writable. */
export const TERMINAL_LOG = "~/.claude/debug/session.txt";
export const SELECTION_FILE = "selection.json";

export const TERMINAL_VARIABLES = {
  // It would clone a repository from GitHub, and try SSH, which no proxy sees.
  CLAUDE_CODE_DISABLE_OFFICIAL_MARKETPLACE_AUTOINSTALL: "1",
  // Only this level tells who raised a question for permission.
  CLAUDE_CODE_DEBUG_LOG_LEVEL: "verbose",
  CLAUDE_CODE_IDE_SKIP_AUTO_INSTALL: "1",
};

/** Gives the cell a user who has been here before, and starts the stand-in editor where a turn selects in it. */
export async function prepareTerminal(cell: AgentCell): Promise<{ parent: string[] | undefined }> {
  const { host, inside, model, scenario } = cell;
  const state = {
    hasCompletedOnboarding: true,
    hasSeenAutoDefaultNudge: true,
    hasIdeOnboardingBeenShown: { "xterm-256color": true },
    // Or it fetches its change log from GitHub, which would be taken for the subject's doing.
    lastReleaseNotesSeen: cell.version,
    customApiKeyResponses: { approved: [model.credential.value] },
    projects: {
      [inside.project]: { hasTrustDialogAccepted: true, hasClaudeMdExternalIncludesWarningShown: true },
    },
  };
  const stateFile = join(host.home, ".claude.json");
  await writeFile(stateFile, JSON.stringify(deepmerge(readPluginFile(stateFile, ""), state)));
  await mkdir(join(host.home, ".claude/debug"), { recursive: true });
  writeTree({ ".claude/cache/changelog.md": `## ${cell.version}\n\n- Fixes.\n` }, host.home);
  // Without this mark it registers itself for links, which on a Mac would outlast the cell.
  await writeFile(join(host.home, ".claude/.deep-link-register-failed"), "");

  const selected = turnsOf(scenario).flatMap(({ select }) => select?.file ?? []);
  if (selected.length === 0) return { parent: undefined };
  await writeFile(
    join(host.harness, "editor.mjs"),
    await builtProgram("bench/agents/claude/programs/editor"),
  );
  const paths = ["editor.mjs", SELECTION_FILE].map((name) => posix.join(inside.harness, name));
  return { parent: ["node", ...paths, JSON.stringify(selected)] };
}
