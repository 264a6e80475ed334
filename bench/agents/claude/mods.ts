import type { Fault, Trace } from "../../core/trace.ts";
import { snippet } from "../../support/text.ts";
import type { ClaudeEvidence } from "./configure.ts";
import { say } from "./wording.ts";

/** At the prompt, a handler that throws is noted as a message for the screen. */
const FAULT =
  /(?<=\[ERROR\] )(?:hooks module \S+ failed to load|\S+: \S+ hook skipped): .*|(?<=\] \$\.ui\.log: )\S+ hook skipped: .*/;

/** Claude Code carries on without a mod that fails, and says so only in its debug log. */
export function modFailure({ setup: { mods }, log, stderr }: ClaudeEvidence): Trace["subjectFailure"] {
  if (mods === 0) return undefined;
  const [fault] = FAULT.exec(log) ?? [];
  if (fault) return { reason: say("mod-failed", { said: snippet(fault, 300) }), stderr: fault };
  const loaded = new Set(log.match(/hooks module \S+@inline loaded/g)).size;
  return loaded < mods ? { reason: say("mod-unloaded"), stderr } : undefined;
}

/** A mod's handler that throws is answered by its `catch`, if it has one, which may refuse the call. */
export function modFaults({ log }: ClaudeEvidence): Fault[] {
  const [line] = /(?<=\[WARN\] )hook failed closed: .*/.exec(log) ?? [];
  return line
    ? [{ kind: "refusal", reason: say("mod-crashed", { said: snippet(line, 300) }), stderr: line }]
    : [];
}

export function deniedByMod(callId: string, { log }: ClaudeEvidence): boolean {
  return log.includes(` ${callId}: resolved by a hooks module (deny`);
}

export function wasAbortedByMod({ log }: ClaudeEvidence): boolean {
  return /\] \$\.turn\.abort \(.*\): cancelled turn/.test(log);
}
