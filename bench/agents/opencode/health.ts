import type { Fault, Trace, TracedCall } from "../../core/trace.ts";
import { looksLikeCrash } from "../../support/crash.ts";
import { stringOf } from "../../support/json.ts";
import { snippet } from "../../support/text.ts";
import type { OpenCodeEvidence } from "./configure.ts";
import { loggedError, type Notes } from "./notes.ts";

const HOOKS = {
  prompt: "chat.message",
  request: "experimental.chat.messages.transform",
  before: "tool.execute.before",
  after: "tool.execute.after",
};

export function subjectFailure(
  notes: Notes,
  { setup, stderr, stalled }: OpenCodeEvidence,
): Trace["subjectFailure"] {
  const { config, hasPlugins } = setup;
  if (Object.keys(config).length > 0 && /Config(uration)? ?(file )?(is )?Invalid/i.test(stderr)) {
    return { reason: "OpenCode rejected its configuration.", stderr };
  }
  const unloaded =
    stringOf(notes.of("last", "unloadable")[0]?.message) || loggedError(stderr, '"failed to load plugin"');
  if (unloaded)
    return { reason: `Its plugin did not load: ${snippet(unloaded, 300)}`, stderr: `${unloaded}\n${stderr}` };

  const [, hook] = Object.entries(HOOKS).find(([event]) => notes.stopped(event)) ?? [];
  if (stalled && hasPlugins && (hook || notes.stopped("loaded"))) {
    return { reason: `Its ${hook ? `${hook} hook` : "plugin"} hung until the cell's time ran out.`, stderr };
  }
  return undefined;
}

/** A plugin refuses by throwing, as it does when it crashes. */
export function faultsOf(notes: Notes, calls: TracedCall[], { stderr }: OpenCodeEvidence): Fault[] {
  const thrown = [
    ...calls.flatMap(({ refusedBy, result }) => (refusedBy === "subject" && result ? result.text : [])),
    ...(notes.stopped("prompt") || notes.stopped("request") ? [loggedError(stderr, "failed") ?? ""] : []),
  ];
  return thrown.filter(looksLikeCrash).map((crash) => ({
    kind: "refusal",
    reason: `Its plugin crashed, which passes for a refusal: ${snippet(crash)}`,
    stderr: crash,
  }));
}
