import { posix } from "node:path";
import { mcpServerNameOf } from "../../core/case.ts";
import { quoted } from "../../core/catalogue.ts";
import { joined } from "../../core/reason.ts";
import type { Reason } from "../../core/results.ts";
import { type JsonObject, objectsIn, stringOf } from "../../support/json.ts";
import { snippet } from "../../support/text.ts";
import { withFixes } from "../own-words.ts";
import type { ClaudeEvidence } from "./configure.ts";
import type { Events } from "./events.ts";
import { scopesHeard } from "./sentinel.ts";
import { say } from "./wording.ts";

/** Why Claude Code did not take the subject's settings, plugins or MCP servers. */
export function loadFault(
  events: Events,
  init: JsonObject,
  { setup, folders, scenario }: ClaudeEvidence,
): Reason | undefined {
  const heard = scopesHeard(events.sentinels);
  // The managed hook may speak for the other scopes, so its silence comes first.
  const silent = setup.proven?.filter((scope) => !heard.includes(scope)) ?? [];
  const ignored = silent.includes("managed") ? "managed" : silent[0];
  if (ignored) {
    const fault = say(ignored === "loose" ? "settings-ignored" : "scope-ignored", { scope: ignored });
    const fixes = setup.fixes?.settings;
    return fixes?.length ? withFixes(fault, fixes) : joined("sentences", fault, say("ask-doctor"));
  }
  const [error] = objectsIn(init.plugin_errors);
  if (error)
    return withFixes(
      say("plugin-unloaded", { why: quoted(snippet(stringOf(error.message), 300)) }),
      setup.fixes?.plugins,
    );
  const loaded = objectsIn(init.plugins).map(({ path }) => posix.join(stringOf(path), "."));
  const missing = setup.plugins.find((plugin) => !loaded.includes(posix.join(plugin, ".")));
  if (missing !== undefined)
    return withFixes(
      say("plugin-missing", { name: posix.relative(folders.subject, missing) }),
      setup.fixes?.plugins,
    );
  const excused = [mcpServerNameOf(scenario), ...(setup.remoteServers ?? [])];
  const failed = objectsIn(init.mcp_servers).find(
    ({ name, status }) => status === "failed" && !excused.includes(stringOf(name)),
  );
  return failed && say("server-failed", { name: snippet(stringOf(failed.name), 100) });
}
