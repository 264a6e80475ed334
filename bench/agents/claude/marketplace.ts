import { readFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import {
  dig,
  isObject,
  type JsonObject,
  objectOf,
  objectsIn,
  parseJson,
  stringOf,
} from "../../support/json.ts";
import { isFile, isSamePlace } from "../../support/paths.ts";

export const MANIFEST = ".claude-plugin/plugin.json";

const COMPONENTS = ["hooks", "mcpServers", "lspServers", "commands", "agents", "skills", "outputStyles"];

/** The plugins that a marketplace lists. Only one that lies within its reach on disk has a folder. */
export function listedIn(root: string): { entry: JsonObject; folder: string | undefined }[] {
  const marketplace = readPluginFile(root, ".claude-plugin/marketplace.json");
  const pluginRoot = stringOf(dig(marketplace, "metadata", "pluginRoot"));
  return objectsIn(marketplace.plugins).map((entry) => {
    const source = stringOf(entry.source);
    const isBare = !source.includes("/") && source !== ".";
    return { entry, folder: source ? resolve(root, isBare ? pluginRoot : "", source) : undefined };
  });
}

/**
 * A plugin's manifest with what its marketplace adds. `--plugin-dir` reads no marketplace, so that must be `isNew`.
 * `listed` is its entry, for a plugin that does not lie in its marketplace.
 */
export function manifestOf(
  folder: string,
  listed?: JsonObject,
): { manifest: JsonObject; isNew: boolean; conflicts: boolean } {
  const own = readPluginFile(folder, MANIFEST);
  const entry = listed ?? entryFor(folder, folder, own.name);
  const hasOwn = Object.keys(own).length > 0;
  // An unreadable manifest stays, for Claude Code to report.
  if (!entry || (!hasOwn && isFile(join(folder, MANIFEST))))
    return { manifest: own, isNew: false, conflicts: false };
  const manifest = { ...own };
  for (const key of hasOwn ? [] : ["name", "version", "description"])
    if (entry[key] !== undefined) manifest[key] = entry[key];
  for (const key of COMPONENTS)
    if (entry[key] !== undefined) manifest[key] = joined(key, own[key], entry[key]);
  if (isObject(entry.userConfig))
    manifest.userConfig = { ...entry.userConfig, ...(isObject(own.userConfig) && own.userConfig) };
  const isNew = JSON.stringify(manifest) !== JSON.stringify(own);
  return {
    manifest,
    isNew,
    conflicts: isNew && entry.strict === false && COMPONENTS.some((key) => key in own),
  };
}

function entryFor(folder: string, root: string, name: unknown): JsonObject | undefined {
  const entries = listedIn(root)
    .filter((each) => each.folder && isSamePlace(each.folder, folder))
    .map(({ entry }) => entry);
  const found = entries.length === 1 ? entries[0] : entries.find((entry) => entry.name === name);
  return found ?? (dirname(root) === root ? undefined : entryFor(folder, dirname(root), name));
}

/** Adding the same entry twice changes nothing. */
function joined(key: string, own: unknown, added: unknown): unknown {
  if (own === undefined) return added;
  if (key === "commands" && isObject(own) && isObject(added)) return { ...own, ...added };
  const known = [own].flat().map((each) => JSON.stringify(each));
  const fresh = [added].flat().filter((each) => !known.includes(JSON.stringify(each)));
  return fresh.length === 0 ? own : [own, fresh].flat();
}

/** Empty if the file is missing or is no JSON object, which Claude Code reports itself. */
export function readPluginFile(folder: string, name: string): JsonObject {
  const path = join(folder, name);
  return objectOf(isFile(path) && parseJson(readFileSync(path, "utf8").trim()));
}
