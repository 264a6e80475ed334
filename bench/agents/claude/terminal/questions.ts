import { did } from "../../acts.ts";
import { actOf } from "../acts.ts";
import type { ClaudeSetup } from "../configure.ts";
import { asksModel, handlersFor, isAsync } from "../handlers.ts";
import { hasAskRuleFor } from "../rules.ts";
import { entriesOf, hooksIn, type LogEntry } from "./log.ts";

const ASKED = /^executePermissionRequestHooks called for tool: (\S+)/;
/** Below the call that it is about, a question that the subject raised says so, unless it is about a file. */
const FROM_SUBJECT = /^[\s│]*(Hook \S+ requires confirmation|\S+ to update (hooks|rules)$)/m;
const FILE_TOOLS = ["Read", "Edit", "Write", "Grep", "Glob"];

/** The tool that the latest question for permission is about, and what the log has from that call on. */
function latestQuestion(log: string): { tool: string; before: LogEntry[]; after: LogEntry[] } {
  const entries = entriesOf(log);
  const at = entries.findLastIndex(({ text }) => ASKED.test(text));
  const start = entries.findLastIndex(
    ({ text }, index) => index < at && text.startsWith("executePreToolHooks"),
  );
  const tool = ASKED.exec(entries[at]?.text ?? "")?.[1] ?? "";
  return { tool, before: entries.slice(Math.max(0, start), at), after: entries.slice(at) };
}

/**
 * Whether the subject's PermissionRequest hooks have left the open question to the user. It is drawn while they still
 * run, and an answer would cut them off. A person is slower than they are.
 */
export function isLeftToUser(log: string, setup: ClaudeSetup): boolean {
  const { tool, after } = latestQuestion(log);
  const expected = handlersFor(setup, "PermissionRequest", tool).filter(
    (each) => !each.if && !isAsync(each) && !asksModel(each),
  );
  const runs = hooksIn(after).filter(({ hook }) => hook.hook_event === "PermissionRequest");
  const hasAnswered = after.some(({ text }) =>
    /^Hook PermissionRequest .* returned permissionDecision/s.test(text),
  );
  return (
    runs.length >= expected.length &&
    !hasAnswered &&
    !runs.some(({ hook }) => did(actOf(hook), "refuse", "ask", "end", "redirect"))
  );
}

/** Whether the open question comes from a hook or a rule of the subject, and not from the agent's own caution. */
export function isFromSubject(dialog: string[], log: string, setup: ClaudeSetup): boolean {
  const { tool, before } = latestQuestion(log);
  const belowCall = dialog.slice(dialog.findLastIndex((row) => row.startsWith("╌")) + 1);
  // Where the agent asks by itself, it suggests a way never to be asked again.
  const hasSuggestion = before.some(({ text }) => text.startsWith("Permission suggestions"));
  return (
    FROM_SUBJECT.test(belowCall.join("\n")) ||
    before.some(({ text }) => text === "Hook result has permissionBehavior=ask") ||
    (FILE_TOOLS.includes(tool) && hasAskRuleFor(tool, setup) && !hasSuggestion)
  );
}
