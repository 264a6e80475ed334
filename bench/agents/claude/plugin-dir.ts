import { existsSync } from "node:fs";
import { basename, join, normalize, relative, resolve } from "node:path";
import semver from "semver";
import type { SubjectDefinition } from "../../core/subject.ts";
import { readDocument } from "../../manifest/document.ts";
import { UsageError } from "../../support/errors.ts";
import { dig, stringOf } from "../../support/json.ts";
import { isFolder, nameInSubject } from "../../support/paths.ts";
import { nameFrom } from "../subject-name.ts";
import { partFor } from "../unloaded.ts";
import { listedIn, MANIFEST, manifestOf } from "./marketplace.ts";
import { NAME, sectionOf, withSection } from "./section.ts";

/** A Claude Code plugin as a subject. The folder may also be a marketplace that holds just one. */
export async function subjectOfPlugin(given: string): Promise<SubjectDefinition> {
  if (!isFolder(given)) {
    throw new UsageError(`${given} is not a folder. Give --plugin-dir the folder that holds ${MANIFEST}.`);
  }
  const read = async (name: string) =>
    existsSync(join(given, name)) ? await readDocument(join(given, name)) : undefined;
  await read(MANIFEST);
  if (!isPlugin(given)) {
    await read(".claude-plugin/marketplace.json");
    const inner = foldersIn(given);
    if (inner.length === 1 && inner[0]) return subjectOfPlugin(inner[0]);
    const fix =
      inner.length > 0
        ? `Name one of ${inner.join(", ")}.`
        : listedIn(given).length > 0
          ? "Its marketplace lists no plugin in a folder of its own. Fetch the plugin, and name its folder."
          : "Give --plugin-dir the plugin's own folder.";
    throw new UsageError(`${given} has no ${MANIFEST} and no hooks/hooks.json. ${fix}`);
  }
  const { manifest } = manifestOf(given);
  const subject = {
    name: nameFrom(stringOf(manifest.name) || basename(given)),
    description: stringOf(manifest.description),
    version: stringOf(manifest.version) || undefined,
    copy: { plugin: given },
    agents: { [NAME]: { plugins: ["plugin"] } },
    includes: [],
    nodeRange: semver.validRange(stringOf(dig(await read("package.json"), "engines", "node"))) ?? undefined,
  };
  return withEntry(subject, "plugin", given);
}

/** Lets the plugins of a manifest be marketplaces too, and keeps what a marketplace declares for them. */
export function withMarketplaces(given: SubjectDefinition, base: string): SubjectDefinition {
  const section = sectionOf(given);
  if (!section.plugins) return given;
  let subject = { ...given };
  const plugins = section.plugins.map((path) => {
    const isFetched = { package: given.npm, checkout: given.git }[normalize(path).split("/")[0] ?? ""];
    if (isFetched) return path;
    const named = resolve(base, given.copy?.[path] ?? path);
    const [only, ...others] = isPlugin(named) ? [] : foldersIn(named);
    const folder = only && others.length === 0 ? only : named;
    const inner = folder === named ? path : join(path, relative(named, folder));
    subject = withEntry(subject, nameInSubject(inner), folder);
    if (section.plugins?.length === 1 && !given.npm && !given.git)
      subject.version ??= stringOf(manifestOf(folder).manifest.version) || undefined;
    return inner;
  });
  return withSection(subject, { ...section, plugins });
}

/** The marketplace stays behind when a plugin is copied, so its entry goes into the copy's manifest. */
function withEntry(subject: SubjectDefinition, name: string, folder: string): SubjectDefinition {
  const { manifest, isNew, conflicts } = manifestOf(folder);
  if (!isNew) return subject;
  const conflict = `Both the plugin "${stringOf(manifest.name)}" and its marketplace entry, which is not strict, declare components, so Claude Code refuses to load it from that marketplace. Set "strict" to true in the entry.`;
  return {
    ...subject,
    generated: { ...subject.generated, [join(name, MANIFEST)]: JSON.stringify(manifest) },
    includes: [...subject.includes, ...(conflicts ? partFor(NAME, subject, { unloaded: conflict }) : [])],
  };
}

function isPlugin(folder: string): boolean {
  return (
    [MANIFEST, "hooks/hooks.json"].some((name) => existsSync(join(folder, name))) || manifestOf(folder).isNew
  );
}

function foldersIn(marketplace: string): string[] {
  return listedIn(marketplace).flatMap(({ folder }) => (folder && folder !== marketplace ? folder : []));
}
