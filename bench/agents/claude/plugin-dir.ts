import { existsSync, statSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import semver from "semver";
import type { SubjectDefinition } from "../../core/subject.ts";
import { readDocument } from "../../manifest/document.ts";
import { UsageError } from "../../support/errors.ts";
import { dig, isObject, type JsonObject, objectsIn, stringOf } from "../../support/json.ts";
import { nameFrom } from "../subject-name.ts";
import { NAME } from "./section.ts";

/** A Claude Code plugin as a subject. The folder may also be a marketplace that holds just one. */
export async function subjectOfPlugin(folder: string): Promise<SubjectDefinition> {
  if (!statSync(folder, { throwIfNoEntry: false })?.isDirectory()) {
    throw new UsageError(
      `${folder} is not a folder. Give --plugin-dir the folder that holds .claude-plugin/plugin.json.`,
    );
  }
  const read = async (name: string): Promise<JsonObject | undefined> => {
    const value = existsSync(join(folder, name)) ? await readDocument(join(folder, name)) : undefined;
    return isObject(value) ? value : undefined;
  };
  const manifest = await read(".claude-plugin/plugin.json");
  if (!manifest && !existsSync(join(folder, "hooks/hooks.json"))) {
    const listed = objectsIn((await read(".claude-plugin/marketplace.json"))?.plugins);
    const inner = listed
      .map(({ source }) => resolve(folder, stringOf(source)))
      .filter((path) => path !== folder);
    if (inner.length === 1 && inner[0]) return subjectOfPlugin(inner[0]);
    const fix =
      inner.length > 0 ? `Name one of ${inner.join(", ")}.` : "Give --plugin-dir the plugin's own folder.";
    throw new UsageError(`${folder} has no .claude-plugin/plugin.json and no hooks/hooks.json. ${fix}`);
  }
  const name = nameFrom(stringOf(manifest?.name) || basename(folder));
  return {
    name,
    description: stringOf(manifest?.description),
    version: stringOf(manifest?.version) || undefined,
    copy: { plugin: folder },
    agents: { [NAME]: { plugins: ["plugin"] } },
    includes: [],
    nodeRange: semver.validRange(stringOf(dig(await read("package.json"), "engines", "node"))) ?? undefined,
  };
}
