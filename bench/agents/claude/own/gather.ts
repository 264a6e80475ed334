import type { SubjectDefinition } from "../../../core/subject.ts";
import type { OwnSetup, OwnSetupRequest } from "../../../manifest/own-setup.ts";
import { isObject, type JsonObject } from "../../../support/json.ts";
import type { HookScripts } from "../../hook-scripts.ts";
import { mergeAll } from "../arrange.ts";
import { NAME } from "../section.ts";
import { variablesIn } from "./code.ts";
import { learnLogin, learnSettings, ownServers } from "./credentials.ts";
import type { Gathering } from "./hooks.ts";
import { enabledPlugins } from "./installed-plugins.ts";
import { silentNotifiers } from "./notifiers.ts";
import { type Places, placesOf, settingsFilesIn, shown } from "./places.ts";
import { pluginPart } from "./plugin-part.ts";
import { calledIn, calledServers } from "./servers.ts";
import { readStrictly, type SettingsFile } from "./settings.ts";
import { scriptFinders, settingsPart } from "./settings-part.ts";
import { noteUnmeasured } from "./unmeasured.ts";
import { fitVariables, shellVariables } from "./variables.ts";

const IGNORED = /^Claude Code ignored its settings/;

/** What Claude Code would load if it were started in the current folder. Nothing is run or written. */
export function gatherOwnSetup(request: OwnSetupRequest): OwnSetup {
  const gathering: Gathering = { ...request, found: [], leftOut: [], doubts: [], faults: [] };
  const places = placesOf(request.managedSettings);
  learnLogin(places, request.standIns);

  const files = validSettings(places, gathering);
  const merged = mergeAll(files);
  const newFinder = scriptFinders(merged, places);
  const settings = files.map((file) => settingsPart(file, places, newFinder, gathering));
  const calledBySettings = calledIn(settings.map(({ hooks }) => hooks));
  const plugins = enabledPlugins(merged, places, gathering).flatMap(
    (plugin) => pluginPart(plugin, calledBySettings, gathering) ?? [],
  );
  const code = [...settings, ...plugins].map((part) => part.code).join("\n");
  const read = variablesIn(code);

  const servers = calledServers(ownServers(places, request.standIns), calledBySettings, gathering);
  const notifiers = silentNotifiers(code);
  if (notifiers.names.length > 0)
    gathering.leftOut.push(`Sounds and pop-ups: in a cell, ${notifiers.names.join(", ")} will do nothing.`);
  const own = [
    ...settings.map((part) => part.finish(read, plugins)),
    ...shellPart(read, newFinder(), gathering),
    ...serversPart(servers, newFinder()),
    ...(notifiers.names.length > 0 ? [notifiers.part] : []),
  ];
  noteUnmeasured(merged, places, gathering);

  const { found, leftOut, doubts, faults } = gathering;
  const parts = [
    ...own.map((definition) => ({ definition, isPublished: false })),
    ...plugins.map(({ definition }) => ({ definition, isPublished: true })),
  ];
  return { parts, found, leftOut, doubts, faults };
}

/** Claude Code passes over a whole file that it finds invalid, so such a file must earn nothing here. */
function validSettings(places: Places, { standIns, failures, faults }: Gathering): SettingsFile[] {
  return settingsFilesIn(places).flatMap(({ scope, path }, at) => {
    const name = `${scope}-settings-${at + 1}`;
    const { settings, text, fault } = readStrictly(path);
    learnSettings(text, standIns);
    const cause = fault ?? (IGNORED.test(failures.get(name) ?? "") && "a value in it is not valid");
    if (!cause) return { scope, path, name, settings };
    faults.push(
      `Claude Code ignores ${shown(path)}, because ${cause}. Nothing in it protects you until that is fixed: "claude doctor" shows where.`,
    );
    return [];
  });
}

function shellPart(read: Set<string>, scripts: HookScripts, gathering: Gathering): SubjectDefinition[] {
  const env = fitVariables(shellVariables(read, gathering), "your shell", { read, scripts }, gathering);
  if (Object.keys(env).length === 0) return [];
  const description = "the variables of your shell";
  return [{ name: "shell", description, agents: { [NAME]: {} }, includes: [], env, copy: scripts.copy }];
}

function serversPart(mcpServers: JsonObject, scripts: HookScripts): SubjectDefinition[] {
  if (Object.keys(mcpServers).length === 0) return [];
  for (const server of Object.values(mcpServers).filter(isObject)) scripts.relocate(server);
  const projectFiles = { ".mcp.json": JSON.stringify({ mcpServers }) };
  const description = "your MCP servers";
  return [
    { name: "servers", description, agents: { [NAME]: {} }, includes: [], projectFiles, copy: scripts.copy },
  ];
}
