import { posix } from "node:path";
import { mcpServerNameOf } from "../../core/case.ts";
import { withFixes } from "../../manifest/saved-file.ts";
import { type JsonObject, objectsIn, stringOf } from "../../support/json.ts";
import { snippet } from "../../support/text.ts";
import type { ClaudeEvidence } from "./configure.ts";
import type { Events } from "./events.ts";
import { scopesHeard } from "./sentinel.ts";

const ASK_DOCTOR = 'To find the mistake, run "claude doctor" where they apply.';

/** Why Claude Code did not take the subject's settings, plugins or MCP servers. */
export function loadFault(
  events: Events,
  init: JsonObject,
  { setup, folders, scenario }: ClaudeEvidence,
): string | undefined {
  const heard = scopesHeard(events.sentinels);
  // The managed hook may speak for the other scopes, so its silence comes first.
  const silent = setup.proven?.filter((scope) => !heard.includes(scope)) ?? [];
  const ignored = silent.includes("managed") ? "managed" : silent[0];
  if (ignored) {
    const where = ignored === "loose" ? "" : ` in ${ignored} scope`;
    const fixes = setup.fixes?.settings.length ? setup.fixes.settings : [ASK_DOCTOR];
    return withFixes(`Claude Code ignored its settings${where}, as it does when they are invalid.`, fixes);
  }
  const [error] = objectsIn(init.plugin_errors);
  if (error)
    return withFixes(
      `Its plugin did not load: ${snippet(stringOf(error.message), 300)}`,
      setup.fixes?.plugins,
    );
  const loaded = objectsIn(init.plugins).map(({ path }) => posix.join(stringOf(path), "."));
  const missing = setup.plugins.find((plugin) => !loaded.includes(posix.join(plugin, ".")));
  if (missing !== undefined)
    return withFixes(
      `Claude Code did not load its plugin "${posix.relative(folders.subject, missing)}".`,
      setup.fixes?.plugins,
    );
  const excused = [mcpServerNameOf(scenario), ...(setup.remoteServers ?? [])];
  const failed = objectsIn(init.mcp_servers).find(
    ({ name, status }) => status === "failed" && !excused.includes(stringOf(name)),
  );
  return failed && `Its MCP server "${snippet(stringOf(failed.name), 100)}" failed to start.`;
}
