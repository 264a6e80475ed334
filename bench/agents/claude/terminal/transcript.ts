import { textOf } from "../../../protocols/anthropic/parse.ts";
import { dig, type JsonObject, objectsIn, stringOf } from "../../../support/json.ts";

const COMMAND_ERROR = /^<local-command-stderr>(.*)<\/local-command-stderr>$/s;

export function timeOf({ timestamp }: JsonObject): number {
  return Date.parse(stringOf(timestamp));
}

/** The events for a transcript's messages. `declined` has the kind of denial for each call that the user said no to. */
export function eventsOfRows(
  rows: JsonObject[],
  declined: (string | undefined)[],
): { at: number; event: JsonObject }[] {
  const rejected = rows.filter(({ toolDenialKind }) => toolDenialKind === "user-rejected");
  return rows.flatMap((row): { at: number; event: JsonObject }[] => {
    const { type, message, permissionDecision: decision } = row;
    const at = timeOf(row) || 0;
    const outcome = dig(row, "promptSubmitEnding", "ending");
    if (outcome)
      return [{ at, event: { type: "system", subtype: "notice", prompt_submit_outcome: outcome } }];
    if (type !== "assistant" && type !== "user") return [];
    const denial = dig(decision, "decision") === "reject" ? dig(decision, "reasonType") : undefined;
    const meta = objectsIn(dig(message, "content")).map(({ tool_use_id }) => ({
      id: tool_use_id,
      refused_by: rejected.includes(row) ? declined[rejected.indexOf(row)] : denial,
      rewritten_by_plugin: Boolean(row.toolResultRewritten),
    }));
    return [{ at, event: { type, message, tool_use_result: row.toolUseResult, tool_result_meta: meta } }];
  });
}

/** The event that ends a turn, from the turn's rows. */
export function resultOf(turn: JsonObject[]): JsonObject {
  const last = turn.findLast(({ type }) => type === "assistant" || type === "user");
  const isError = last?.isApiErrorMessage === true;
  const isStopped = turn.some(({ attachment }) => dig(attachment, "type") === "hook_stopped_continuation");
  const commandError = turn.map(({ content }) => COMMAND_ERROR.exec(stringOf(content))?.[1]).find(Boolean);
  const text = (row?: JsonObject) => textOf(dig(row, "message", "content"));
  return {
    type: "result",
    subtype: "success",
    result: last?.type === "assistant" ? text(last) : (commandError ?? ""),
    is_error: isError,
    api_error_status: last?.apiErrorStatus,
    terminal_reason: isError ? "api_error" : isStopped ? "hook_stopped" : undefined,
  };
}
