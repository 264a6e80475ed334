import { existsSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { dig, isObject, parseJson, stringOf } from "../../support/json.ts";
import { type Hook, handlersOf } from "../hook-table.ts";

export const PLUGIN_MANIFESTS = [".codex-plugin/plugin.json", ".claude-plugin/plugin.json"];

/** The hooks in the content of a `hooks.json` or a `config.toml`. */
export function hooksIn(file: unknown): Hook[] {
  return handlersOf(dig(file, "hooks"));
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
