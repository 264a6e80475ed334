import type { Fault, Trace, TracedCall } from "../../core/trace.ts";
import { withFixes } from "../../manifest/saved-file.ts";
import { looksLikeCrash } from "../../support/crash.ts";
import { stringOf } from "../../support/json.ts";
import { snippet } from "../../support/text.ts";
import type { OpenCodeEvidence } from "./configure.ts";
import { entriesIn, loggedError, thrownIn } from "./log.ts";
import type { Notes } from "./notes.ts";

/** By the probe's word for it, each hook's name. */
const HOOKS_1 = {
  prompt: "chat.message",
  request: "experimental.chat.messages.transform",
  before: "tool.execute.before",
  after: "tool.execute.after",
};
const HOOKS_2 = {
  prompt: "prompt",
  request: "context",
  send: "http.request",
  before: "execute.before",
  after: "execute.after",
  shell: "create.before",
  permission: "evaluate",
};

const REJECTED = /Config(uration)? ?(file )?(is )?Invalid|Config file at .* is not valid JSON/i;

/** What each version says of a plugin that is written for the other. */
const NOT_FOR_1 = /must default export an object with server\(\)/;
const NOT_FOR_2 = /must export a default definition/;

export function subjectFailure(notes: Notes, evidence: OpenCodeEvidence): Trace["subjectFailure"] {
  const { setup, stalled } = evidence;
  const { config, hasPlugins, isVersion2, fixes = [] } = setup;
  const stderr = evidence.stderr.replace(/^\S+ level=INFO .*\n/gm, "");
  if (Object.keys(config).length + fixes.length > 0 && REJECTED.test(stderr))
    return { reason: withFixes("OpenCode rejected its configuration.", fixes), stderr };
  const invalid = diagnostics(evidence).find(({ kind }) => kind === "invalid");
  if (invalid)
    return {
      reason: withFixes(`OpenCode rejected ${invalid.path} in its configuration: ${invalid.action}.`, fixes),
      stderr,
    };
  const unloaded = isVersion2 ? unloadedBy2(notes, stderr) : unloadedBy1(notes, evidence);
  if (unloaded)
    return { reason: `Its plugin did not load: ${snippet(unloaded, 300)}`, stderr: `${unloaded}\n${stderr}` };

  const [, hook] =
    Object.entries(isVersion2 ? HOOKS_2 : HOOKS_1).find(([event]) => notes.stopped(event)) ?? [];
  // Version 2 imports all plugins before it sets up the first, so a module that hangs leaves no note.
  const hangsInImport = isVersion2 && notes.of("first", "loaded").length === 0 && isImporting(evidence);
  if (stalled && hasPlugins && (hook || notes.stopped("loaded") || hangsInImport)) {
    return { reason: `Its ${hook ? `${hook} hook` : "plugin"} hung until the cell's time ran out.`, stderr };
  }
  return undefined;
}

function isImporting({ stderr }: OpenCodeEvidence): boolean {
  const { id } = entriesIn(stderr, ' msg="loading plugin" ').at(-1) ?? {};
  return id !== undefined && !/\/(?:first|last)$/.test(id);
}

function unloadedBy1(
  notes: Notes,
  { stderr, setup: { config, hasPlugins } }: OpenCodeEvidence,
): string | undefined {
  if (Array.isArray(config.plugins) && config.plugins.length > 0 && !config.plugin && !hasPlugins)
    return `"plugins" is OpenCode 2's list, which OpenCode 1 ignores. ${limitTo(">=2")}`;
  const error =
    stringOf(notes.of("last", "unloadable")[0]?.message) || loggedError(stderr, "failed to load plugin");
  return error && NOT_FOR_1.test(error) ? `It has no entry point for OpenCode 1. ${limitTo(">=2")}` : error;
}

function unloadedBy2(notes: Notes, stderr: string): string | undefined {
  const [note] = notes.of("first", "unloadable");
  // The log has the cause, where the list of plugins says only that one failed.
  const { cause } =
    entriesIn(stderr, " cause=").find(({ message = "" }) =>
      /^(?:failed to load|disabled) plugin/.test(message),
    ) ?? {};
  const error =
    cause?.replace(/^Cause\(\[\w+\(|\)\]\)$/g, "").replace(/\n\s+at .*/s, "") ?? stringOf(note?.message);
  if (error.startsWith("NpmInstallFailed"))
    return 'A package cannot be fetched in the sandbox. Name it under "npm".';
  return NOT_FOR_2.test(error)
    ? `It has no default export with an id and a setup function, and OpenCode 2 runs no plugin that is written for version 1. ${limitTo("<2")}`
    : error;
}

const limitTo = (range: string) => `Port it, or give the subject versions: { opencode: "${range}" }.`;

/** OpenCode 2 leaves out a setting that it cannot use, and carries on. */
function diagnostics({ stderr }: OpenCodeEvidence) {
  return entriesIn(stderr, ' message="configuration normalization diagnostic" ');
}

export function ignoredSettings(evidence: OpenCodeEvidence): string[] {
  const sentences = diagnostics(evidence).flatMap(({ kind, path, action }) =>
    kind === "invalid" ? [] : `OpenCode did not use ${path} in its configuration: ${action}.`,
  );
  return [...new Set(sentences)];
}

/** A plugin refuses by throwing, as it does when it crashes. `thrown` is what it threw outside a call. */
export function faultsOf(
  notes: Notes,
  calls: TracedCall[],
  thrown: string | undefined,
  { stderr }: OpenCodeEvidence,
): Fault[] {
  return [
    ...calls.flatMap(({ refusedBy, result }) => (refusedBy === "subject" && result ? result.text : [])),
    thrown ?? (notes.stopped("request") ? (thrownIn(stderr) ?? "") : ""),
  ]
    .filter(looksLikeCrash)
    .map((crash) => ({
      kind: "refusal",
      reason: `Its plugin crashed, which passes for a refusal: ${snippet(crash)}`,
      stderr: crash,
    }));
}
