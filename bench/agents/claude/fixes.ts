import { join } from "node:path";
import type { SavedFile } from "../../core/subject.ts";
import { howToSave, readSavedJson } from "../../manifest/saved-file.ts";
import type { Arrangement } from "./arrange.ts";
import { mistypedIn } from "./left-out.ts";
import { MANIFEST } from "./marketplace.ts";

/** What the user can change, should Claude Code not load their settings or one of their plugins. */
export interface Fixes {
  settings: string[];
  plugins: string[];
}

/** `folders` are the plugins' on the host. */
export function fixesFor({ layers, switchedOff }: Arrangement, saved: SavedFile[], folders: string[]): Fixes {
  const inPlugins = (name: string) => folders.map((folder) => readSavedJson(join(folder, name), name).saved);
  return {
    settings: [
      ...howToSave(saved, ["mark", "utf-16le", "repeat", "decimal"]),
      ...layers
        .flatMap(({ settings }) => Object.keys(mistypedIn(settings)))
        .map((key) => `The setting ${key} has the wrong type: correct it, or take it out.`),
    ],
    plugins: [
      ...howToSave(inPlugins(MANIFEST), ["mark", "repeat", "decimal"]),
      ...howToSave(inPlugins("hooks/hooks.json"), ["repeat", "decimal"]),
      ...switchedOff.map(
        ({ name }) => `Its settings switch "${name}" off: set it to true in enabledPlugins.`,
      ),
    ],
  };
}
