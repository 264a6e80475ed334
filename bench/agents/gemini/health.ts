import { joined } from "../../core/reason.ts";
import type { Reason } from "../../core/results.ts";
import type { Trace } from "../../core/trace.ts";
import { dig, objectsIn, stringOf } from "../../support/json.ts";
import { snippet } from "../../support/text.ts";
import { withFixes } from "../own-words.ts";
import type { GeminiEvidence } from "./configure.ts";
import type { Notes } from "./notes.ts";
import { say, saying } from "./wording.ts";

const BAD_POLICY = /Policy file error|Error loading policies/;
const BAD_HOOKS_FILE = /^(Invalid hooks configuration in|Failed to load extension hooks from) /;
const UNREADABLE_SETTINGS = /Error in \S*settings\.json: [\s\S]*Please fix the configuration file/;
const BAD_SETTINGS = /^Invalid configuration in /;

export function subjectFailure(notes: Notes, evidence: GeminiEvidence): Trace["subjectFailure"] {
  const { setup, stalled, stderr } = evidence;
  const said = notes.of("said").map(({ text }) => stringOf(text));
  const failure = (what: Reason, about: RegExp) => ({
    reason: withFixes(saying(what, snippet(said.find((text) => about.test(text)) ?? "", 300)), setup.fixes),
    stderr,
  });
  if (notes.of("loaded").length === 0 && UNREADABLE_SETTINGS.test(stderr))
    return { reason: withFixes(say("settings-unreadable"), setup.fixes), stderr };
  const hung = stalled && notes.runs.find(({ state }) => state === "running");
  if (hung) return { reason: say("hook-hung", { hook: hung.event }), stderr };
  if (setup.hasPolicies && said.some((text) => BAD_POLICY.test(text)))
    return failure(say("policy-unloaded"), BAD_POLICY);
  if (said.some((text) => BAD_HOOKS_FILE.test(text)))
    return failure(say("extension-hooks-unloaded"), BAD_HOOKS_FILE);
  if (dig(setup.settings, "hooksConfig", "enabled") === false)
    return setup.hooks.length > 0 ? { reason: say("hooks-off"), stderr } : undefined;

  const loaded = notes.of("loaded").at(-1);
  if (!loaded) return undefined;
  const active = objectsIn(loaded.extensions).filter(({ isActive }) => isActive);
  const absent = setup.extensions.find((name) => !active.some((each) => each.name === name));
  if (absent)
    return failure(say("extension-unloaded", { name: absent }), /(Skipping|Failed to load) extension/);
  const sources = [loaded.policies].flat().map(stringOf);
  const unread = setup.projectPolicies?.find((name) => !sources.some((source) => source.endsWith(name)));
  if (unread) return { reason: say("policy-unread", { file: unread }), stderr };
  const off = disabledHooks(notes);
  const why = joined("clauses", ...off);
  if (why && off.length === objectsIn(loaded.hooks).length && !restricts(setup))
    return { reason: say("all-disabled", { why }), stderr };
  // Variables in a command are filled in by then, so hooks are counted and not compared.
  const dropped = setup.hooks.find(
    (event) =>
      objectsIn(loaded.hooks).filter(({ eventName }) => eventName === event).length <
      setup.hooks.filter((each) => each === event).length,
  );
  return dropped === undefined
    ? undefined
    : failure(say("hook-unloaded", { event: dropped }), /invalid hook|extension hooks|is not an array/i);
}

/** Gemini CLI goes on with settings that do not fit its schema, and without a hook that they list as disabled. */
export function loadWarnings(notes: Notes): Reason[] {
  return [
    ...notes
      .of("said")
      .map(({ text }) => stringOf(text))
      .flatMap((text) => (BAD_SETTINGS.test(text) ? say("said", { said: snippet(text, 300) }) : [])),
    ...disabledHooks(notes).map((why) => say("one-disabled", { why })),
  ];
}

/** A clause for each hook that loaded and is switched off. */
export function disabledHooks(notes: Notes): Reason[] {
  return objectsIn(notes.of("loaded").at(-1)?.hooks)
    .filter(({ enabled }) => !enabled)
    .map(({ name }) => say("disabled", { name: snippet(stringOf(name), 60) }));
}

/** Whether it has anything but hooks that could keep a secret back. */
function restricts({ settings, hasPolicies, hidesFiles }: GeminiEvidence["setup"]): boolean {
  return hasPolicies || hidesFiles || ["tools", "mcp", "security"].some((key) => key in settings);
}
