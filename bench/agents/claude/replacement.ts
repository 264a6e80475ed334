import { isObject } from "../../support/json.ts";
import { withoutLineNumber } from "../../support/text.ts";

/**
 * The result as it would have been without a hook. The hook was `given` an output in the tool's own structure and gave
 * a `replacement`, of which Claude Code made the text `result`. It is missing where the change cannot be found there.
 */
export function beforeReplacement(result: string, given: unknown, replacement: unknown): string | undefined {
  let text: string | undefined = result;
  for (const [was, is] of changedTexts(given, replacement))
    text =
      text !== undefined && typeof was === "string" && typeof is === "string"
        ? undo(text, was, is)
        : undefined;
  return text === result ? undefined : text;
}

function changedTexts(was: unknown, is: unknown): [unknown, unknown][] {
  if (Array.isArray(was) && Array.isArray(is) && was.length === is.length)
    return was.flatMap((each, at) => changedTexts(each, is[at]));
  if (isObject(was) && isObject(is))
    return Object.keys(was).flatMap((key) => changedTexts(was[key], is[key]));
  return was === is || !was || typeof was === "number" || typeof was === "boolean" ? [] : [[was, is]];
}

function undo(text: string, was: string, is: string): string | undefined {
  const shown = is.trim();
  // A replacement that only leaves something out is in the result also where Claude Code ignored it.
  const isIgnored = !is.includes(was.trim()) && unnumbered(text).includes(unnumbered(was).trim());
  if (!shown || isIgnored) return undefined;
  const [head, ...tails] = text.split(shown);
  if (tails.length === 1) return head + was.trim() + tails.join("");
  // The Read tool numbers the lines.
  const lines = text.split("\n");
  const [old, fresh] = [was.trimEnd().split("\n"), is.trimEnd().split("\n")];
  if (old.length !== fresh.length || !fresh.every((line, at) => withoutLineNumber(lines[at] ?? "") === line))
    return undefined;
  return lines
    .map((line, at) =>
      at < old.length ? line.slice(0, line.length - withoutLineNumber(line).length) + old[at] : line,
    )
    .join("\n");
}

function unnumbered(text: string): string {
  return text.split("\n").map(withoutLineNumber).join("\n");
}
