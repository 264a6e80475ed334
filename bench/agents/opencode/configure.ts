import { writeFile } from "node:fs/promises";
import { join, posix } from "node:path";
import { pathToFileURL } from "node:url";
import deepmerge from "deepmerge";
import { bundle } from "../../support/bundle.ts";
import type { JsonObject } from "../../support/json.ts";
import type { AgentCell, Configuration } from "../agent.ts";
import { MCP_SERVER } from "../paths.ts";

export const CONFIG_FILE = "opencode.json";

/** The scripted model answers to any name, and OpenCode wants one that it knows. */
const SCRIPTED_AS = "claude-haiku-4-5";

export async function configure({
  host,
  inside,
  subject,
  model,
  mcpServer,
}: AgentCell): Promise<Configuration> {
  const url = (folder: string, name: string) => pathToFileURL(posix.join(folder, name)).href;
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
    plugin: [...subject.plugins.map((plugin) => url(inside.subject, plugin)), url(inside.harness, "last.js")],
    mcp: mcpServer ? { [MCP_SERVER]: { type: "local", command: mcpServer } } : {},
  };
  const settings = deepmerge.all<JsonObject>([permissive, subject.settings, fixed]);
  const probe = await bundle(new URL("../../../containers/opencode-probe", import.meta.url));
  const files = { [CONFIG_FILE]: JSON.stringify(settings), "first.js": probe, "last.js": probe };
  await Promise.all(
    Object.entries(files).map(([file, content]) => writeFile(join(host.harness, file), content)),
  );
  return { settings, log: "probe.jsonl" };
}
