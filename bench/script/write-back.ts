import { SHOWN, type Step } from "../core/steps.ts";
import { withoutLineNumber } from "../support/text.ts";

/** Fills in what the step before showed. A step that needs it is missing if nothing was shown. */
export function withShown(step: Step, shown: string | undefined): Step | undefined {
  if (step.tool !== "write" || !step.content.includes(SHOWN)) return step;
  return shown === undefined ? undefined : { ...step, content: step.content.replaceAll(SHOWN, () => shown) };
}

/** The text that a model takes from a result. A read tool numbers the file's lines, and may add remarks of its own. */
export function textShownBy(step: Step, result: string): string {
  const lines = result.split("\n");
  const numbered = step.tool === "read" ? lines.filter((line) => withoutLineNumber(line) !== line) : [];
  return `${(numbered.length > 0 ? numbered.map(withoutLineNumber) : lines).join("\n").replace(/\n$/, "")}\n`;
}
