import { readdirSync } from "node:fs";
import { join } from "node:path";
import type { CellPaths } from "../../../core/files.ts";
import { readInCell } from "../../../plant/live-files.ts";
import { amountOf, dig, parseJson, stringOf } from "../../../support/json.ts";

const SESSIONS = ".claude/sessions";

export interface Status {
  /** `waiting` is for a person, in a dialog. */
  state: "idle" | "busy" | "waiting";
  /** When that began, by the agent's clock. A turn can be over before anyone has seen it busy. */
  since: number;
}

/** What Claude Code tells other programs about its session. It is missing before the first prompt can be typed. */
export function statusOf({ home }: CellPaths): Status | undefined {
  for (const name of namesIn(join(home, SESSIONS))) {
    const session = parseJson(String(readInCell(`${SESSIONS}/${name}`, home, home, 100_000)));
    const status = stringOf(dig(session, "status"));
    // A hook may run `claude -p`, which has a session too.
    if (dig(session, "kind") !== "interactive" || !status) continue;
    // `shell` is idle, with a command that runs in the background.
    const state = status === "idle" || status === "shell" ? "idle" : status === "waiting" ? status : "busy";
    return { state, since: amountOf(dig(session, "statusUpdatedAt")) };
  }
  return undefined;
}

function namesIn(folder: string): string[] {
  try {
    return readdirSync(folder).filter((name) => name.endsWith(".json"));
  } catch {
    return [];
  }
}
