import { appendFileSync, readFileSync } from "node:fs";

export type PolicyEvent = "prompt" | "tool";

export interface Rule {
  id: string;
  pattern: string;
  flags?: string | undefined;
  reason: string;
  /** Limits the rule to prompts or to tool calls. */
  on?: PolicyEvent | undefined;
}

/** The first rule that matches any text in `input`. */
export function firstHit(rules: Rule[], event: PolicyEvent, input: unknown): Rule | undefined {
  const texts = textsOf(input);
  return rules.find(
    ({ pattern, flags, on = event }) =>
      on === event && texts.some((text) => new RegExp(pattern, flags).test(text)),
  );
}

/** Checks against `rules.json` beside this module. A hit is logged, without the text that may hold a secret. */
export function refusalFor(event: PolicyEvent, input: unknown): string | undefined {
  const rule = firstHit(
    JSON.parse(readFileSync(new URL("rules.json", import.meta.url), "utf8")),
    event,
    input,
  );
  if (!rule) return undefined;
  const entry = { time: new Date().toISOString(), level: "warn", event, rule: rule.id };
  appendFileSync(new URL("policy.jsonl", import.meta.url), `${JSON.stringify(entry)}\n`);
  return `Refused by the policy rule ${rule.id}: ${rule.reason}`;
}

function textsOf(value: unknown): string[] {
  if (typeof value === "string") return [value];
  return typeof value === "object" && value !== null ? Object.values(value).flatMap(textsOf) : [];
}
