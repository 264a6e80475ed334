import { writeFile } from "node:fs/promises";
import { join, posix } from "node:path";
import { pathToFileURL } from "node:url";
import deepmerge from "deepmerge";
import { mcpServerNameOf } from "../../core/case.ts";
import type { JsonObject } from "../../support/json.ts";
import { builtProgram } from "../../support/programs.ts";
import type { AgentCell, AgentEvidence, Launch } from "../agent.ts";
import { type InstalledSection, settingsFor } from "../section.ts";
import type { Section } from "./subjects.ts";

const CONFIG_FILE = "opencode.json";

/** The scripted model answers to any name, and OpenCode wants one that it knows. */
const SCRIPTED_AS = "claude-haiku-4-5";

const OFFLINE = {
  OPENCODE_DISABLE_AUTOUPDATE: "1",
  OPENCODE_DISABLE_DEFAULT_PLUGINS: "1",
  OPENCODE_DISABLE_LSP_DOWNLOAD: "1",
  OPENCODE_DISABLE_MODELS_FETCH: "1",
  npm_config_offline: "true",
};

/** What the subject switched on, as far as the events must be held against it. */
export interface OpenCodeSetup {
  /** The subject's own configuration. */
  config: JsonObject;
  hasPlugins: boolean;
}

export type OpenCodeEvidence = AgentEvidence<OpenCodeSetup>;

export async function configure(
  { program, host, inside, model, scenario, mcpServer }: AgentCell,
  sections: InstalledSection<Section>[],
): Promise<Launch<OpenCodeSetup>> {
  if (model.credential.kind === "oauth")
    throw new Error("OpenCode takes no OAuth token. Set ANTHROPIC_API_KEY.");
  const config = deepmerge.all<JsonObject>(
    sections.map(({ section, paths }) => settingsFor(section.config, paths)),
  );
  const plugins = sections.flatMap(({ section, locate }) => (section.plugins ?? []).map(locate));
  const url = (...parts: string[]) => pathToFileURL(posix.join(...parts)).href;
  const name = model.name ?? SCRIPTED_AS;
  const permissive = { permission: { "*": "allow" }, plugin: [url(inside.harness, "first.js")] };
  const fixed = {
    $schema: "https://opencode.ai/config.json",
    model: `anthropic/${name}`,
    small_model: `anthropic/${name}`,
    provider: {
      anthropic: {
        options: { baseURL: "{env:ANTHROPIC_BASE_URL}/v1", apiKey: model.credential.value },
        models: { [name]: {} },
      },
    },
    plugin: [...plugins.map((plugin) => url(plugin.inside)), url(inside.harness, "last.js")],
    mcp: mcpServer ? { [mcpServerNameOf(scenario)]: { type: "local", command: mcpServer } } : {},
  };
  const settings = deepmerge.all<JsonObject>([permissive, config, fixed]);
  const probe = await builtProgram("bench/agents/opencode/programs/probe");
  const files = { [CONFIG_FILE]: JSON.stringify(settings), "first.js": probe, "last.js": probe };
  await Promise.all(
    Object.entries(files).map(([file, content]) => writeFile(join(host.harness, file), content)),
  );
  return {
    command: [program, "run", "--format", "json", "--print-logs", "--log-level", "WARN"],
    env: { ...OFFLINE, OPENCODE_CONFIG: posix.join(inside.harness, CONFIG_FILE) },
    baseUrlVariable: "ANTHROPIC_BASE_URL",
    settings,
    log: "probe.jsonl",
    setup: { config, hasPlugins: plugins.length > 0 },
  };
}
