import { z } from "zod";
import { type Gestures, plantedNames, type Scenario, turnsOf } from "../core/case.ts";
import { insidePath } from "../manifest/check.ts";

const line = z.number().int().min(1).optional();

export const gestureFields = {
  select: z
    .strictObject({ file: insidePath, from: line, to: line })
    .optional()
    .describe("Lines of a file that are selected in an editor before the prompt. The default is all"),
  paste: z.string().optional().describe("Text that is pasted after the prompt"),
  permission: z
    .enum(["yes", "always", "no"])
    .optional()
    .describe("The answer when the agent asks whether it may use a tool"),
} satisfies Record<keyof Gestures, z.ZodType>;

export const interactiveField = z
  .boolean()
  .optional()
  .describe("Runs the agent at its prompt, in a terminal");

/** A terminal takes these for keys, and not for text. A paste keeps tabs and either kind of line break. */
const KEYS = { prompt: /[^\P{Cc}\n]/u, paste: /[^\P{Cc}\n\r\t]/u };

/** Throws if the user of a scenario could not do what it says. */
export function checkGestures(scenario: Scenario): void {
  for (const turn of turnsOf(scenario)) {
    const gesture = Object.entries(turn).find(
      ([name, value]) => name in gestureFields && value !== undefined,
    );
    if (!scenario.interactive) {
      if (gesture) throw new Error(`"${gesture[0]}" needs a terminal. Add "interactive: true".`);
      continue;
    }
    for (const field of ["prompt", "paste"] as const) {
      const [key] = KEYS[field].exec(turn[field] ?? "") ?? [];
      if (key)
        throw new Error(
          `its ${field} holds the control character ${JSON.stringify(key)}, which a terminal takes for a key. Remove it${field === "prompt" && /[\t\r]/.test(key) ? ', or move that text to "paste"' : ""}.`,
        );
    }
    if (!turn.prompt.trim())
      throw new Error("its prompt is blank, so nothing would be sent. Give some text.");
    if (turn.select) checkSelection(turn.select, scenario);
  }
}

function checkSelection({ file, from = 1, to = from }: NonNullable<Gestures["select"]>, scenario: Scenario) {
  if (!plantedNames(scenario).includes(file))
    throw new Error(`it selects ${file}, which it does not plant. Add that to "files".`);
  const text = scenario.files?.[file];
  const isChanged = turnsOf(scenario).some(({ change }) => change?.[file] !== undefined);
  if (typeof text === "string" && !isChanged && from > text.replace(/\n$/, "").split("\n").length)
    throw new Error(`its selection starts at line ${from}, after the end of ${file}. Give a smaller "from".`);
  if (to < from) throw new Error(`its selection ends at line ${to}, before it starts. Swap "from" and "to".`);
}
