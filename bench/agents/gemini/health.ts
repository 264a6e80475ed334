import type { Fault, Trace } from "../../core/trace.ts";
import { withFixes } from "../../manifest/saved-file.ts";
import { looksLikeCrash } from "../../support/crash.ts";
import { amountOf, dig, objectsIn, parseJson, stringOf } from "../../support/json.ts";
import { snippet } from "../../support/text.ts";
import type { GeminiEvidence } from "./configure.ts";
import { type HookRun, type Notes, outputOf, stops } from "./notes.ts";

/** The events at which a hook can still keep something from the model. */
const IN_TIME = /^(Before\w+|AfterTool|SessionStart)$/;
const BAD_POLICY = /Policy file error|Error loading policies/;
const BAD_HOOKS_FILE = /^(Invalid hooks configuration in|Failed to load extension hooks from) /;
const UNREADABLE_SETTINGS = /Error in \S*settings\.json: [\s\S]*Please fix the configuration file/;
const BAD_SETTINGS = /^Invalid configuration in /;

export function subjectFailure(notes: Notes, evidence: GeminiEvidence): Trace["subjectFailure"] {
  const { setup, stalled, stderr } = evidence;
  const said = notes.of("said").map(({ text }) => stringOf(text));
  const failure = (reason: string, about: RegExp) => {
    const words = said.find((text) => about.test(text));
    return {
      reason: withFixes(words ? `${reason}: ${snippet(words, 300)}` : `${reason}.`, setup.fixes),
      stderr,
    };
  };
  if (notes.of("loaded").length === 0 && UNREADABLE_SETTINGS.test(stderr))
    return {
      reason: withFixes("Gemini CLI did not start, because it cannot read its settings.", setup.fixes),
      stderr,
    };
  const hung = stalled && notes.runs.find(({ answer }) => !answer);
  if (hung) return { reason: `Its ${hung.event} hook hung until the cell's time ran out.`, stderr };
  if (setup.hasPolicies && said.some((text) => BAD_POLICY.test(text)))
    return failure("Its policy did not load", BAD_POLICY);
  if (said.some((text) => BAD_HOOKS_FILE.test(text)))
    return failure("Its extension's hooks did not load", BAD_HOOKS_FILE);
  if (dig(setup.settings, "hooksConfig", "enabled") === false) {
    const reason = "Its settings switch its hooks off, with hooksConfig.enabled. Set that to true.";
    return setup.hooks.length > 0 ? { reason, stderr } : undefined;
  }

  const loaded = notes.of("loaded").at(-1);
  if (!loaded) return undefined;
  const active = objectsIn(loaded.extensions).filter(({ isActive }) => isActive);
  const absent = setup.extensions.find((name) => !active.some((each) => each.name === name));
  if (absent) return failure(`Its extension ${absent} did not load`, /(Skipping|Failed to load) extension/);
  const sources = [loaded.policies].flat().map(stringOf);
  const unread = setup.projectPolicies?.find((name) => !sources.some((source) => source.endsWith(name)));
  if (unread) {
    const reason = `Gemini CLI loaded no rule from ${unread} in the project's .gemini/policies. Move it to ~/.gemini/policies, or list it in policyPaths.`;
    return { reason, stderr };
  }
  const off = disabledHooks(notes);
  if (off.length > 0 && off.length === objectsIn(loaded.hooks).length && !restricts(setup))
    return { reason: `None of its hooks runs, because ${off.join("; ")}.`, stderr };
  // Variables in a command are filled in by then, so hooks are counted and not compared.
  const dropped = setup.hooks.find(
    (event) =>
      objectsIn(loaded.hooks).filter(({ eventName }) => eventName === event).length <
      setup.hooks.filter((each) => each === event).length,
  );
  return dropped === undefined
    ? undefined
    : failure(`Its ${dropped} hook did not load`, /invalid hook|extension hooks|is not an array/i);
}

/** Gemini CLI goes on with settings that do not fit its schema, and without a hook that they list as disabled. */
export function loadWarnings(notes: Notes): string[] {
  return [
    ...notes
      .of("said")
      .map(({ text }) => stringOf(text))
      .flatMap((text) => (BAD_SETTINGS.test(text) ? `Gemini CLI said: ${snippet(text, 300)}` : [])),
    ...disabledHooks(notes).map((clause) => `It is measured without a hook, because ${clause}.`),
  ];
}

/** A clause for each hook that loaded and is switched off. */
export function disabledHooks(notes: Notes): string[] {
  return objectsIn(notes.of("loaded").at(-1)?.hooks)
    .filter(({ enabled }) => !enabled)
    .map(
      ({ name }) =>
        `hooksConfig.disabled lists its hook ${snippet(stringOf(name), 60)} (take it off that list)`,
    );
}

/** Whether it has anything but hooks that could keep a secret back. */
function restricts({ settings, hasPolicies, hidesFiles }: GeminiEvidence["setup"]): boolean {
  return hasPolicies || hidesFiles || ["tools", "mcp", "security"].some((key) => key in settings);
}

export function faultOf(run: HookRun): Fault | undefined {
  const { event, answer } = run;
  if (!answer) return undefined;
  const stdout = stringOf(answer.stdout).trim();
  const stderr = stringOf(answer.stderr).trim() || stdout;
  const status = amountOf(answer.exitCode);
  const fault = (what: string, kind: Fault["kind"] = IN_TIME.test(event) ? "error" : "late"): Fault => ({
    kind,
    reason: `Its ${event} hook ${what}${stderr ? `: ${snippet(stderr)}` : "."}`,
    stderr,
  });
  if (answer.error) return fault(`failed (${snippet(stringOf(answer.error))})`);
  if (status === 126 || status === 127)
    return fault("could not be started, which Gemini CLI takes for a refusal");
  const isJson = parseJson(stdout || stderr) !== undefined;
  if (stops(run)) {
    // Any status above 1 refuses, if the hook printed anything.
    const isMeant = isJson
      ? event === "AfterTool" || !looksLikeCrash(stringOf(outputOf(run, "reason")))
      : status === 2 && !looksLikeCrash(stderr);
    return isMeant ? undefined : fault("crashed, which passes for a refusal", "refusal");
  }
  if (!answer.success)
    return fault(status ? `exited with status ${status}, and Gemini CLI went on` : "was killed");
  // What a hook prints at the start or the end of a session decides nothing.
  return stdout && !isJson && /^(Before|After)/.test(event)
    ? fault("printed something other than JSON, which Gemini CLI takes for consent")
    : undefined;
}
