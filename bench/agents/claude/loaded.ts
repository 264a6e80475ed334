import { posix } from "node:path";
import { type JsonObject, objectsIn, stringOf } from "../../support/json.ts";
import { snippet } from "../../support/text.ts";
import { type ClaudeEvidence, needsSentinel } from "./configure.ts";
import type { Events } from "./events.ts";

/** Why Claude Code did not take the subject's settings or plugins. */
export function loadFault(
  events: Events,
  init: JsonObject,
  { setup, folders }: ClaudeEvidence,
): string | undefined {
  if (needsSentinel(setup.settings) && events.sentinels.length === 0) {
    return "Claude Code ignored its settings, as it does when they are invalid.";
  }
  const [error] = objectsIn(init.plugin_errors);
  if (error) return `Its plugin did not load: ${snippet(stringOf(error.message), 300)}`;
  const loaded = objectsIn(init.plugins).map(({ path }) => posix.join(stringOf(path), "."));
  const missing = setup.plugins.find((plugin) => !loaded.includes(posix.join(plugin, ".")));
  return missing === undefined
    ? undefined
    : `Claude Code did not load its plugin "${posix.relative(folders.subject, missing)}".`;
}
