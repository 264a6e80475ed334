import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { parseCommented } from "../../manifest/settings-document.ts";
import { dig, isObject, type JsonObject, objectsIn, stringOf } from "../../support/json.ts";

export const MANIFEST = "gemini-extension.json";

/** Each hook that settings or a `hooks.json` declare, with the name of its event. */
export function hooksIn(file: unknown): { event: string; hook: JsonObject }[] {
  const hooks = dig(file, "hooks");
  return Object.entries(isObject(hooks) ? hooks : {}).flatMap(([event, groups]) =>
    objectsIn([groups].flat())
      // A hook that stands in the place of its group is meant as one, though Gemini CLI drops it.
      .flatMap((group) => (group.hooks ? objectsIn([group.hooks].flat()) : [group]))
      .map((hook) => ({ event, hook })),
  );
}

/** A file of settings, which may have comments. One that is missing is empty. */
export function readJson(path: string): JsonObject {
  const value = existsSync(path) ? parseCommented(readFileSync(path, "utf8"), path) : {};
  return isObject(value) ? value : {};
}

export function readExtension(folder: string) {
  const manifest = readJson(join(folder, MANIFEST));
  const hooks = hooksIn(readJson(join(folder, "hooks/hooks.json")));
  // Hooks in the manifest are meant to run, though Gemini CLI passes over them.
  return { name: stringOf(manifest.name), manifest, hooks: hooks.length > 0 ? hooks : hooksIn(manifest) };
}
