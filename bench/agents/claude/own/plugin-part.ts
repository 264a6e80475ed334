import { join, normalize } from "node:path";
import semver from "semver";
import type { SubjectDefinition } from "../../../core/subject.ts";
import { isScript } from "../../../manifest/script-files.ts";
import { isSecretName } from "../../../manifest/secret-shapes.ts";
import { standInFor } from "../../../manifest/stand-ins.ts";
import { dig, isObject, type JsonObject, stringOf } from "../../../support/json.ts";
import { isFile } from "../../../support/paths.ts";
import { plural } from "../../../support/text.ts";
import { handlersOf } from "../../hook-table.ts";
import { MANIFEST, manifestOf, readPluginFile } from "../marketplace.ts";
import { NAME } from "../section.ts";
import { codeIn, filesIn } from "./code.ts";
import { learnHooks, learnServer } from "./credentials.ts";
import { fitHooks, type Gathering } from "./hooks.ts";
import type { InstalledPlugin } from "./installed-plugins.ts";
import { shown } from "./places.ts";
import { calledIn, calledServers } from "./servers.ts";

const IN_PLUGIN = /CLAUDE_PLUGIN_ROOT\}?"?\/([\w./-]+)/g;
const NOT_LOADED = /^(Its plugin did not load|Claude Code did not load its plugin)/;

export interface PluginPart {
  id: string;
  definition: SubjectDefinition;
  manifest: JsonObject;
  /** Its hooks' commands and its scripts. */
  code: string;
}

/** A plugin as a part of the subject, unless it is left out. `called` are the MCP servers that the settings' hooks call. */
export function pluginPart(
  { id, folder, entry }: InstalledPlugin,
  called: Set<string>,
  gathering: Gathering,
): PluginPart | undefined {
  const { standIns, failures, without, found, leftOut, doubts } = gathering;
  const name = `plugin-${id}`.replace(/[^\w.-]+/g, "-").slice(0, 64);
  const { manifest, conflicts } = manifestOf(folder, entry);
  const files = new Map<string, JsonObject>();
  /** The tables under a key of the manifest, and in its usual file. Changing one changes the copy. */
  const tablesOf = (key: string, usual: string) =>
    [manifest[key] ?? [], usual].flat().flatMap((each) => {
      if (typeof each !== "string") return isObject(each) ? [isObject(each[key]) ? each[key] : each] : [];
      const file = readPluginFile(folder, each);
      if (files.has(normalize(each)) || Object.keys(file).length === 0) return [];
      files.set(normalize(each), file);
      return [isObject(file[key]) ? file[key] : file];
    });
  const hooks = tablesOf("hooks", "hooks/hooks.json");
  const servers = tablesOf("mcpServers", ".mcp.json");
  for (const table of hooks) learnHooks(table, standIns);
  for (const server of servers.flatMap(Object.values)) learnServer(server, standIns);

  const failure = failures.get(name) ?? "";
  if (conflicts)
    leftOut.push(`The plugin ${id}: Claude Code refuses it, as its marketplace entry is in conflict.`);
  else if (without.some((text) => id.includes(text)))
    doubts.push(`The plugin ${id} is left out, as --without asks.`);
  else if (NOT_LOADED.test(failure))
    (hooks.length > 0 ? doubts : leftOut).push(`The plugin ${id} is left out. ${failure}`);
  else return included();
  return undefined;

  function included(): PluginPart {
    const scriptsOf = ({ command, args }: JsonObject) =>
      [...[command, args].flat().map(stringOf).join(" ").matchAll(IN_PLUGIN)]
        .map(([, path = ""]) => codeIn(join(folder, path)))
        .join("\n");
    const commands = hooks.map((table) => fitHooks(table, `the plugin ${id}`, scriptsOf, gathering));
    const wanted = new Set([...called, ...calledIn(hooks)]);
    for (const table of servers) {
      for (const [key, server] of Object.entries(table)) {
        const full = `plugin:${stringOf(manifest.name) || id.replace(/@[^@]*$/, "")}:${key}`;
        table[key] = calledServers({ [full]: server }, wanted, gathering)[full];
      }
    }
    // A language server needs its own program, and filters nothing.
    manifest.lspServers = undefined;
    if (isFile(join(folder, ".lsp.json"))) files.set(".lsp.json", {});
    // A manifest that cannot be read stays, for Claude Code to refuse.
    if (manifest.name || !isFile(join(folder, MANIFEST)))
      files.set(MANIFEST, { name: id.replace(/@[^@]*$/, ""), ...manifest });

    found.push(`The plugin ${id} in ${shown(folder)}: ${plural(hooks.flatMap(handlersOf).length, "hook")}`);
    const scripts = hooks.length > 0 ? filesIn(folder).filter(isScript).map(codeIn) : [];
    const definition = {
      name,
      description: `the plugin ${id}`,
      copy: { plugin: folder },
      generated: Object.fromEntries(
        [...files].map(([path, content]) => [join("plugin", path), JSON.stringify(content, null, 2)]),
      ),
      agents: { [NAME]: { plugins: ["plugin"] } },
      includes: [],
      nodeRange:
        semver.validRange(stringOf(dig(readPluginFile(folder, "package.json"), "engines", "node"))) ??
        undefined,
    };
    return { id, definition, manifest, code: [...commands, ...scripts].join("\n") };
  }
}

/** The options of the plugins that are measured. A sensitive one, which Claude Code keeps with the login, is a stand-in. */
export function pluginConfigs(given: unknown, plugins: PluginPart[], { standIns }: Gathering): JsonObject {
  const configs: JsonObject = {};
  for (const { id, manifest } of plugins) {
    const own = dig(given, id, "options");
    const options = isObject(own) ? { ...own } : {};
    const declared = isObject(manifest.userConfig) ? manifest.userConfig : {};
    for (const key of Object.keys({ ...declared, ...options })) {
      const value = stringOf(options[key]);
      const isSensitive = dig(declared, key, "sensitive") === true;
      standIns.learnIfSecret(isSensitive ? "secret" : key, value);
      if (value ? isSensitive || isSecretName(key) : isSensitive && dig(declared, key, "required") === true)
        options[key] = standInFor(value);
    }
    if (Object.keys(options).length > 0) configs[id] = { options };
  }
  return configs;
}
