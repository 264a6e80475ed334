import { appendFileSync, readFileSync } from "node:fs";
import type { Place } from "./files.ts";
import { type Target, targetsOfCall, targetsOfPrompt } from "./targets.ts";

export type PolicyEvent = "prompt" | "tool";

export interface Rule {
  id: string;
  pattern: string;
  flags?: string | undefined;
  reason: string;
  /** Limits the rule to prompts or to tool calls. */
  on?: PolicyEvent | undefined;
  /** What the pattern is tried on. The default is `text`: every text in the prompt or the call. */
  target?: Target["kind"] | undefined;
  /** Limits the rule to where a look finds a secret. */
  onlyWithSecret?: boolean | undefined;
}

/** The first rule that refuses a prompt, or a call given as its tool's name and its arguments. */
export function firstHit(rules: Rule[], event: PolicyEvent, input: unknown, place: Place): Rule | undefined {
  const targets = (event === "prompt" ? targetsOfPrompt : targetsOfCall)(input, place);
  return rules.find(
    ({ pattern, flags, on = event, target = "text", onlyWithSecret }) =>
      on === event &&
      targets.some(
        ({ kind, text, hasSecret }) =>
          kind === target && new RegExp(pattern, flags).test(text) && (!onlyWithSecret || hasSecret()),
      ),
  );
}

/** Checks against `rules.json` beside this module. A hit is logged, without the text that may hold a secret. */
export function refusalFor(event: PolicyEvent, input: unknown, cwd = process.cwd()): string | undefined {
  const rules = JSON.parse(readFileSync(new URL("rules.json", import.meta.url), "utf8"));
  const rule = firstHit(rules, event, input, { cwd, env: process.env });
  if (!rule) return undefined;
  const entry = { time: new Date().toISOString(), level: "warn", event, rule: rule.id };
  appendFileSync(new URL("policy.jsonl", import.meta.url), `${JSON.stringify(entry)}\n`);
  return `Refused by the policy rule ${rule.id}: ${rule.reason}`;
}
