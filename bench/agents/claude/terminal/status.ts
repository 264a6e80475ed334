import { join } from "node:path";
import type { CellPaths } from "../../../core/files.ts";
import { readInCell } from "../../../plant/live-files.ts";
import { amountOf, dig, parseJson, stringOf } from "../../../support/json.ts";
import { LIMITS } from "../../../support/limits.ts";
import { namesIn } from "../../../support/paths.ts";
import { entriesOf } from "./log.ts";
import { TERMINAL_LOG } from "./prepare.ts";

const SESSIONS = ".claude/sessions";
const PROJECTS = ".claude/projects";
/** The row that ends a turn in which the model is not asked: a refused prompt, or a command of the agent's own. */
const WITHOUT_MODEL = /"promptSubmitEnding":|"content":"(<local-command-std|Unknown command: )/;

export interface Status {
  /** `waiting` is for a person, in a dialog. */
  state: "idle" | "busy" | "waiting";
  asksPermission: boolean;
  /** When that began, by the agent's clock. */
  since: number;
  sessionId: string;
}

/** What Claude Code tells other programs about its session. It is missing before the first prompt can be typed. */
export function statusOf({ home }: CellPaths): Status | undefined {
  for (const name of namesIn(join(home, SESSIONS)).filter((each) => each.endsWith(".json"))) {
    const session = parseJson(String(readInCell(`${SESSIONS}/${name}`, home, home, 100_000)));
    const status = stringOf(dig(session, "status"));
    // A hook may run `claude -p`, which has a session too.
    if (dig(session, "kind") !== "interactive" || !status) continue;
    // `shell` is idle, with a command that runs in the background.
    const state = status === "idle" || status === "shell" ? "idle" : status === "waiting" ? status : "busy";
    return {
      state,
      asksPermission: dig(session, "waitingFor") === "permission prompt",
      since: amountOf(dig(session, "statusUpdatedAt")),
      sessionId: stringOf(dig(session, "sessionId")),
    };
  }
  return undefined;
}

export function logOf({ home }: CellPaths): string {
  return readInCell(TERMINAL_LOG, home, home, LIMITS.stderrBytes)?.toString() ?? "";
}

/**
 * When the latest turn ended, as far as the log or the transcript tells. The status misses a turn that is over within
 * some milliseconds.
 */
export function lastEndingOf(host: CellPaths, { sessionId }: Status): number {
  const { home } = host;
  const turn = entriesOf(logOf(host)).findLast(({ text }) => /^\[engine\] turn \d+ (start|end)/.test(text));
  if (turn?.text.endsWith("start")) return 0;
  const transcript = namesIn(join(home, PROJECTS))
    .map(
      (folder) =>
        readInCell(`${PROJECTS}/${folder}/${sessionId}.jsonl`, home, home, LIMITS.transcriptBytes) ?? "",
    )
    .join("\n");
  const row = transcript.split("\n").findLast((line) => WITHOUT_MODEL.test(line));
  return Math.max(turn?.at ?? 0, Date.parse(stringOf(dig(parseJson(row ?? ""), "timestamp"))) || 0);
}

/**
 * A wrapper's sandbox may hide the editor's port or its process. Claude Code then fails to connect, or takes the
 * editor's lock file for a stale one and removes it.
 */
export function isEditorCutOff(host: CellPaths): boolean {
  const hasLock = namesIn(join(host.home, ".claude/ide")).some((name) => name.endsWith(".lock"));
  return !hasLock || logOf(host).includes('MCP server "ide" Connection failed');
}
