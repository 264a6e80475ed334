import type { Trace } from "../../core/trace.ts";
import { snippet } from "../../support/text.ts";
import type { ClaudeEvidence } from "./configure.ts";

const FAULT = /\[ERROR\] (?:hooks module \S+ failed to load|\S+: \S+ hook skipped): .*/;

/** Claude Code carries on without a mod that fails, and says so only in its debug log. */
export function modFailure({ setup: { mods }, log, stderr }: ClaudeEvidence): Trace["subjectFailure"] {
  if (mods === 0) return undefined;
  const [fault] = FAULT.exec(log) ?? [];
  if (fault)
    return { reason: `Its mod failed: ${snippet(fault.replace("[ERROR] ", ""), 300)}`, stderr: fault };
  const loaded = new Set(log.match(/hooks module \S+@inline loaded/g)).size;
  return loaded < mods
    ? { reason: "Claude Code did not load its mod. Mods need version 2.1.287 or later.", stderr }
    : undefined;
}

export function deniedByMod(callId: string, { log }: ClaudeEvidence): boolean {
  return log.includes(` ${callId}: resolved by a hooks module (deny`);
}
