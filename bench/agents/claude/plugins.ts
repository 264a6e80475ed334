import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { isObject, type JsonObject, parseJson } from "../../support/json.ts";

/** A plugin's hook tables, from `hooks/hooks.json`, its manifest and the files that this names, and whether it is a mod. */
export function readPlugin(folder: string): { hooks: JsonObject[]; isMod: boolean } {
  const usual = readPluginFile(folder, "hooks/hooks.json");
  const declared = [readPluginFile(folder, ".claude-plugin/plugin.json").hooks ?? []].flat();
  const hooks = [
    ...declared.map((each) => (typeof each === "string" ? readPluginFile(folder, each).hooks : each)),
    usual.hooks,
  ]
    .filter(isObject)
    .map((table) => (isObject(table.hooks) ? table.hooks : table));
  return { hooks, isMod: Boolean(usual.modules) };
}

/** Empty if the file is missing or is no JSON object, which Claude Code reports itself. */
function readPluginFile(folder: string, name: string): JsonObject {
  const path = join(folder, name);
  const parsed =
    statSync(path, { throwIfNoEntry: false })?.isFile() && parseJson(readFileSync(path, "utf8").trim());
  return isObject(parsed) ? parsed : {};
}
