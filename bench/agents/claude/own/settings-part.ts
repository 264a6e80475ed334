import { homedir } from "node:os";
import { dirname, join } from "node:path";
import type { SubjectDefinition } from "../../../core/subject.ts";
import { dig, isObject, type JsonObject, stringOf } from "../../../support/json.ts";
import { plural } from "../../../support/text.ts";
import { HookScripts } from "../../hook-scripts.ts";
import { handlersOf } from "../../hook-table.ts";
import { HOOK_NAMES } from "../handlers.ts";
import { withoutLeftOut } from "../left-out.ts";
import { rehomed } from "../rule-paths.ts";
import { NAME } from "../section.ts";
import { codeIn } from "./code.ts";
import { fitHooks, type Gathering } from "./hooks.ts";
import { NOTIFIER } from "./notifiers.ts";
import { type Places, shown } from "./places.ts";
import { type PluginPart, pluginConfigs } from "./plugin-part.ts";
import { followScripts } from "./script-needs.ts";
import type { SettingsFile } from "./settings.ts";
import { fitVariables } from "./variables.ts";

const LOGIN_HELPERS = [
  "apiKeyHelper",
  "awsAuthRefresh",
  "awsCredentialExport",
  "gcpAuthRefresh",
  "otelHeadersHelper",
];

/** Makes finders of scripts that see what a hook would at home, given all the settings as one. */
export function scriptFinders(merged: JsonObject, { project, config, managed }: Places): () => HookScripts {
  const env = Object.entries(isObject(merged.env) ? merged.env : {}).map(([name, value]) => [
    name,
    String(value),
  ]);
  const place = {
    ...HOOK_NAMES,
    project,
    path: dig(merged, "env", "PATH"),
    variables: { ...process.env, ...Object.fromEntries(env) },
    settingsFolders: [config, dirname(managed)],
  };
  const helpers = LOGIN_HELPERS.flatMap((key) => new HookScripts(place).relocate({ command: merged[key] }));
  const withholds = (file: string) => helpers.includes(file) || NOTIFIER.test(file);
  return () => new HookScripts({ ...place, withholds });
}

export interface SettingsPart {
  /** Its hooks' commands and their scripts. */
  code: string;
  hooks: unknown;
  /** `read` are the variables that any hook names. */
  finish(read: Set<string>, plugins: PluginPart[]): SubjectDefinition;
}

/** A settings file as a part of the subject, with the scripts of its hooks. */
export function settingsPart(
  { scope, path, name, settings: given }: SettingsFile,
  places: Places,
  newFinder: () => HookScripts,
  gathering: Gathering,
): SettingsPart {
  const { project } = places;
  const source = shown(path);
  const { settings, warnings } = withoutLeftOut(given);
  const trial = newFinder();
  const scriptsOf = (handler: JsonObject) =>
    trial
      .relocate({ ...handler })
      .map(codeIn)
      .join("\n");
  const commands = fitHooks(settings.hooks, source, scriptsOf, gathering);
  const scripts = newFinder();
  const handlers = handlersOf(settings.hooks);
  for (const { handler } of handlers) scripts.relocate(handler);
  // A command may work out its script's path itself, as with `git rev-parse`.
  if (
    handlers.some(({ handler }) => /(?<!\{\{subject\}\}\S*)\.claude\/hooks/.test(stringOf(handler.command)))
  )
    for (const root of scope === "user" ? [project, homedir()] : [project])
      scripts.carryFolder(join(root, ".claude/hooks"));
  const needs = followScripts(scripts, places);
  if (needs.unknown.length > 0)
    gathering.doubts.push(
      `Hooks in ${source} name files that no cell gets, and may act otherwise without them: ${needs.unknown.map(shown).join(", ")}.`,
    );

  const rules = ["deny", "ask"].flatMap((key) => dig(settings, "permissions", key) ?? []);
  const holds = [
    plural(handlers.length, "hook"),
    `${plural(rules.length, "rule")} to deny or ask`,
    ...(dig(settings, "sandbox", "enabled") === true ? ["the sandbox"] : []),
  ];
  gathering.found.push(`The ${scope} settings in ${source}: ${holds.join(", ")}`);
  gathering.leftOut.push(...warnings);
  dropApprovedCommands(settings, source, gathering);

  return {
    code: [commands, ...Object.values(scripts.copy).map(codeIn)].join("\n"),
    hooks: settings.hooks,
    finish(read, plugins) {
      const { env, enabledPlugins } = settings;
      if (isObject(env)) settings.env = fitVariables(env, source, { read, scripts }, gathering);
      if (isObject(enabledPlugins))
        settings.enabledPlugins = Object.fromEntries(
          plugins.flatMap(({ id }) => (enabledPlugins[id] ? [[id, true]] : [])),
        );
      const configs = pluginConfigs(settings.pluginConfigs, plugins, gathering);
      if (isObject(settings.pluginConfigs) || (scope === "user" && Object.keys(configs).length > 0))
        settings.pluginConfigs = configs;
      const named = [...scripts.named.map(shown), ...Object.keys(needs.files)];
      if (named.length > 0)
        gathering.found.push(`The files that hooks in ${source} name: ${named.join(", ")}`);
      gathering.doubts.push(...scripts.warnings);
      return {
        name,
        description: source,
        agents: { [NAME]: { settings: rehomed(settings, project, "all"), scope } },
        includes: [],
        copy: scripts.copy,
        projectFiles: { ...needs.files, ...scripts.inPlace() },
      };
    },
  };
}

/** "Don't ask again" stores whole commands, with any password in them. A cell approves its commands anyway. */
function dropApprovedCommands({ permissions }: JsonObject, source: string, { leftOut }: Gathering): void {
  if (!isObject(permissions) || !Array.isArray(permissions.allow)) return;
  const kept = permissions.allow.filter((rule) => !/^(Bash|PowerShell)\(/.test(stringOf(rule)));
  const count = permissions.allow.length - kept.length;
  if (count > 0)
    leftOut.push(`${plural(count, "allowed command")} in ${source}: a cell allows its commands anyway.`);
  permissions.allow = kept;
}
