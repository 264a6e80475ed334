import { readFileSync } from "node:fs";
import { UsageError } from "leak-bench";
import { z } from "zod";
import type { Rule } from "./check.ts";
import { TARGETS } from "./targets.ts";

const rulesSchema = z.array(
  z
    .strictObject({
      id: z.string(),
      pattern: z.string(),
      flags: z.string().optional(),
      reason: z.string(),
      on: z.enum(["prompt", "tool"]).optional(),
      target: z.enum(TARGETS).optional(),
      onlyWithSecret: z.boolean().optional(),
    })
    .refine(({ pattern, flags }) => new RegExp(pattern, flags)),
);

/** Our rules, apart from those that are left out by id, and then those in the user's file. */
export function loadRules(extra: string | undefined, leftOut: string[] = []): Rule[] {
  return [new URL("rules.json", import.meta.url), ...(extra ? [extra] : [])].flatMap((file) => {
    try {
      return rulesSchema
        .parse(JSON.parse(readFileSync(file, "utf8").trim()))
        .filter(({ id }) => file === extra || !leftOut.includes(id));
    } catch (error) {
      const cause = error instanceof z.ZodError ? z.prettifyError(error) : String(error);
      throw new UsageError(
        `${file}: ${cause}\nLEAK_BENCH_POLICY_RULES must name a JSON list of rules, each with id, pattern and reason.`,
      );
    }
  });
}
