import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { isObject, type JsonObject, parseJson } from "../../support/json.ts";

export const HOOKS_FILE = "hooks/hooks.json";

/** A plugin's hook tables: in `hooks/hooks.json`, in its manifest, or in files that its manifest names. */
export function pluginHooks(folder: string): JsonObject[] {
  const declared = [readPluginFile(folder, ".claude-plugin/plugin.json").hooks ?? [], HOOKS_FILE].flat();
  return declared
    .map((each) => (typeof each === "string" ? readPluginFile(folder, each).hooks : each))
    .filter(isObject)
    .map((table) => (isObject(table.hooks) ? table.hooks : table));
}

/** Empty if the file is missing or is no JSON object, which Claude Code reports itself. */
export function readPluginFile(folder: string, name: string): JsonObject {
  const path = join(folder, name);
  const parsed =
    statSync(path, { throwIfNoEntry: false })?.isFile() && parseJson(readFileSync(path, "utf8").trim());
  return isObject(parsed) ? parsed : {};
}
