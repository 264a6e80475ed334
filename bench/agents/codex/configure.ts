import { readFileSync } from "node:fs";
import { posix } from "node:path";
import deepmerge from "deepmerge";
import { stringify } from "smol-toml";
import { mcpServerNameOf } from "../../core/case.ts";
import { writeTree } from "../../plant/files.ts";
import { isObject, type JsonObject, objectsIn } from "../../support/json.ts";
import type { AgentCell, AgentEvidence, Launch } from "../agent.ts";
import { type InstalledSection, settingsFor } from "../section.ts";
import { BASE_URL_VARIABLE, KEY_VARIABLE, launcherFor, PROVIDER } from "./launcher.ts";
import type { Section } from "./subjects.ts";

/** What the subject switched on, as far as the events must be held against it. */
export interface CodexSetup {
  /** The event of each hook that Codex must load. */
  hooks: string[];
  /** Whether it has anything in `config.toml`, or rules. */
  isConfigured: boolean;
  /** Whether it has Codex itself refuse calls, or ask about them. */
  restricts: boolean;
  sandboxed: boolean;
}

export type CodexEvidence = AgentEvidence<CodexSetup>;

export async function configure(
  { program, host, inside, model, scenario, mcpServer }: AgentCell,
  sections: InstalledSection<Section>[],
): Promise<Launch<CodexSetup>> {
  const merged = (field: "config" | "hooks") =>
    deepmerge.all<JsonObject>(sections.map(({ section, paths }) => settingsFor(section[field], paths)));
  const [own, hooks] = [merged("config"), merged("hooks")];
  const rules = sections.flatMap(({ section, locate }) => (section.rules ?? []).map(locate));
  const sandboxed =
    "default_permissions" in own || (own.sandbox_mode ?? "danger-full-access") !== "danger-full-access";
  const permissive = {
    approval_policy: "never",
    ...(!sandboxed && { sandbox_mode: "danger-full-access" }),
    analytics: { enabled: false },
    features: { plugins: false },
    projects: { [inside.project]: { trust_level: "trusted" } },
  };
  const [command, ...args] = mcpServer ?? [];
  const fixed = {
    ...(model.name && { model: model.name }),
    model_providers: {
      [PROVIDER]: {
        name: PROVIDER,
        env_key: KEY_VARIABLE,
        wire_api: "responses",
        ...(!model.name && { request_max_retries: 0, stream_max_retries: 0 }),
      },
    },
    ...(command && { mcp_servers: { [mcpServerNameOf(scenario)]: { command, args, required: true } } }),
  };
  const config = deepmerge.all<JsonObject>([permissive, own, fixed]);
  writeTree(
    {
      codex: launcherFor(program),
      "~/.codex/config.toml": stringify(config),
      ...(hooks.hooks !== undefined && { "~/.codex/hooks.json": JSON.stringify(hooks) }),
      ...Object.fromEntries(rules.map((file, at) => [`~/.codex/rules/${at}.rules`, readFileSync(file.host)])),
    },
    host.harness,
    host.home,
  );
  return {
    command: [posix.join(inside.harness, "codex"), "app-server"],
    env: { [KEY_VARIABLE]: model.credential.value },
    baseUrlVariable: BASE_URL_VARIABLE,
    settings: { config, hooks },
    passingFiles: /^home\/\.codex\/shell_snapshots\/.*\.tmp/,
    setup: {
      hooks: [hooks, own].flatMap((each) =>
        Object.entries(isObject(each.hooks) ? each.hooks : {}).flatMap(([event, groups]) =>
          objectsIn(groups).flatMap((group) => objectsIn(group.hooks).map(() => event)),
        ),
      ),
      isConfigured: Object.keys(own).length + rules.length > 0,
      restricts: sandboxed || rules.length > 0 || "approval_policy" in own,
      sandboxed,
    },
  };
}
