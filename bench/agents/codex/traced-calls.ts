import type { TracedCall } from "../../core/trace.ts";
import { type JsonObject, objectsIn, stringOf } from "../../support/json.ts";
import { signsIn } from "../../support/signs.ts";
import { literalPattern } from "../../support/text.ts";
import { actThat } from "../acts.ts";
import { type Use, usesOf, wordsOf } from "./actions.ts";
import type { CodexEvidence } from "./configure.ts";
import type { CallEvents } from "./events.ts";
import { EXIT_CODE, exitStatusIn, resultOf } from "./results.ts";

/** How Codex words a refusal by a rule, by its sandbox or by its approval policy. */
const REJECTED =
  /^(?:\w+ failed\b.*\bRejected\(|patch rejected|.*\brejected by user|user (?:rejected|cancelled) MCP tool call|MCP tool call requires approval)/;
const NEEDS_APPROVAL = /approval required by policy|requires approval/;
const OWN_LINES = { frame: new RegExp(`^${EXIT_CODE} \\d+$`) };

/** A call for each tool that a script uses. The first has the id that the model gave the script. */
export function tracedCalls(call: CallEvents, evidence: CodexEvidence): TracedCall[] {
  const { id, name, input, output, hooks, items } = call;
  const uses = usesOf(name, input, evidence);
  const ran = items.filter(({ type }) =>
    /^(commandExecution|fileChange|mcpToolCall|imageView)$/.test(stringOf(type)),
  );
  const result = output === undefined ? undefined : resultOf(output);
  // A hook that blocks a result makes the call fail, with the hook's reason in the result's place.
  const replaced = actThat(hooks, "result", "replace") !== undefined;
  // A command that has an exit status ran, whatever it printed.
  const isRejected =
    call.asked || (result?.isError && !exitStatusIn(result.text) && REJECTED.test(result.text));
  const byHook = replaced || actThat(hooks, "call", "refuse");
  const refusedBy =
    byHook || (isRejected && evidence.setup.restricts) ? "subject" : isRejected ? "agent" : undefined;
  const asked = !byHook && isRejected && (call.asked || NEEDS_APPROVAL.test(result?.text ?? ""));
  // A refusal ends a script, so the uses after it never began.
  const done = ran.filter(({ status }) => status !== "declined").length;
  const last = refusedBy
    ? Math.min(Math.max(0, replaced ? done - 1 : done), uses.length - 1)
    : uses.length - 1;
  const mayRewrite = hooks.some(({ event, proof }) => event === "PreToolUse" && proof.status === "completed");
  return uses.slice(0, last + 1).map((use, at) => ({
    id: at === 0 ? id : `${id}.${at}`,
    tool: use.tool,
    action: use.action,
    input: JSON.stringify(use.command === undefined ? { input } : { cmd: use.command }),
    result: result && refusedBy ? { ...result, isError: at === last } : result,
    signs: result && signsIn(result.text, OWN_LINES),
    ...(at === last && { refusedBy, ...(asked && { asked }), ...(replaced && { replaced }) }),
    ...(mayRewrite && ranOtherwise(use, ran) && { redirected: true }),
  }));
}

/** Codex does not say that a hook rewrote a call, but it says what it ran. */
function ranOtherwise({ tool, action, command }: Use, ran: JsonObject[]): boolean {
  const commands = ran.flatMap((item) => (item.type === "commandExecution" ? stringOf(item.command) : []));
  if (command) return commands.length > 0 && !commands.some((each) => runs(each, command));
  const paths = ran.flatMap(({ changes }) => objectsIn(changes)).map(({ path }) => path);
  return tool === "apply_patch" && action.target !== "" && paths.length > 0 && !paths.includes(action.target);
}

/** Whether `bash -lc '…'` runs this command. Codex masks some keys in the command lines that it reports. */
function runs(commandLine: string, command: string): boolean {
  const pieces = (wordsOf(commandLine).at(-1) ?? "").split("[REDACTED_SECRET]");
  return new RegExp(`^${pieces.map(literalPattern).join(".*")}$`, "s").test(command);
}
