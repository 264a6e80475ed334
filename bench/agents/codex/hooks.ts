import { existsSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { dig, isObject, type JsonObject, objectsIn, parseJson, stringOf } from "../../support/json.ts";

export const PLUGIN_MANIFESTS = [".codex-plugin/plugin.json", ".claude-plugin/plugin.json"];

export interface Hook {
  event: string;
  /** The object in the file's own table. */
  handler: JsonObject;
}

/** The hooks in the content of a `hooks.json` or a `config.toml`. */
export function hooksIn(file: unknown): Hook[] {
  const table = dig(file, "hooks");
  return Object.keys(isObject(table) ? table : {}).flatMap((event) =>
    objectsIn(dig(table, event))
      .flatMap(({ hooks }) => objectsIn(hooks))
      .map((handler) => ({ event, handler })),
  );
}

/** A plugin's manifest names its hook files, holds its hooks, or leaves them in `hooks/hooks.json`. */
export function readPlugin(folder: string): { name: string; hooks: Hook[] } {
  const read = (name: string) =>
    existsSync(join(folder, name)) ? parseJson(readFileSync(join(folder, name), "utf8").trim()) : undefined;
  const manifest = PLUGIN_MANIFESTS.map(read).find(isObject);
  const files = [manifest?.hooks ?? "hooks/hooks.json"].flat();
  return {
    name: stringOf(manifest?.name) || basename(folder),
    hooks: files.flatMap((file) => hooksIn(typeof file === "string" ? read(file) : file)),
  };
}
