import { existsSync, statSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { readDocument } from "../manifest/document.ts";
import { importOwn, importUserModule, isModule, isPath } from "../manifest/module.ts";
import { pick, uniqueByName } from "../manifest/pick.ts";
import { CONTROL } from "../results/schema.ts";
import { UsageError } from "../support/errors.ts";
import { assemble, type Member } from "./assemble.ts";
import { subjectOfManifest, subjectOfModule } from "./manifest.ts";
import { subjectOfPlugin } from "./plugin-dir.ts";
import type { LoadedSubject } from "./prepared.ts";
import { subjectOfSettings } from "./settings-file.ts";
import type { Subject } from "./subject.ts";

export interface SubjectSelection {
  /** Each is a name, a glob, `all`, a file, several of those joined with `+`, or a definition. */
  subjects?: readonly (string | Subject)[] | undefined;
  pluginDirs?: readonly string[] | undefined;
  /** Claude Code settings files. */
  settings?: readonly string[] | undefined;
}

const MANIFEST_NAMES = ["yaml", "yml", "json", "ts"].map((extension) => `subject.${extension}`);

/** The selected subjects, after the control, which is always there. */
export async function selectSubjects({
  subjects = [],
  pluginDirs = [],
  settings = [],
}: SubjectSelection): Promise<LoadedSubject[]> {
  const modules = await importOwn<Subject>("subjects", /^[^_./][^./]*(\/index)?$/);
  const builtIn = modules.map(({ source, value }) => ({
    name: value.name,
    definition: value,
    base: dirname(source),
    source,
    ours: true,
  }));
  const membersOf = async (spec: string): Promise<Member[]> =>
    isPath(spec) ? [await loadFile(subjectFile(spec))] : pick(spec, builtIn, "subject");
  const named = (members: Member[]) =>
    assemble(members, [
      "--subject",
      members.map(({ ours, definition, source }) => (ours ? definition.name : source)).join("+"),
    ]);

  const selected: LoadedSubject[] = [];
  for (const spec of [CONTROL, ...subjects]) {
    if (typeof spec !== "string") {
      const definition = subjectOfModule(spec, `The subject "${spec.name}"`);
      selected.push(assemble([{ definition, base: process.cwd(), source: "", ours: false }], []));
    } else if (piecesOf(spec).length > 1)
      selected.push(named((await Promise.all(piecesOf(spec).map(membersOf))).flat()));
    else selected.push(...(await membersOf(spec)).map((member) => named([member])));
  }
  const given = [
    ["--plugin-dir", pluginDirs, subjectOfPlugin],
    ["--settings", settings, subjectOfSettings],
  ] as const;
  for (const [flag, paths, read] of given) {
    for (const source of paths.map((path) => resolve(path))) {
      selected.push(
        assemble(
          [{ definition: await read(source), base: dirname(source), source, ours: false }],
          [flag, source],
        ),
      );
    }
  }
  return uniqueByName(selected, "subject", ({ sources }) => sources.join(" + ") || "a definition");
}

/** The members of a combination. A path that exists may hold a `+` of its own. */
export function piecesOf(spec: string): string[] {
  return isPath(spec) && existsSync(spec) ? [spec] : spec.split("+");
}

/** The full path of a subject's file. A folder stands for the `subject.*` file in it. */
export function subjectFile(spec: string): string {
  const path = resolve(spec);
  if (!statSync(path, { throwIfNoEntry: false })?.isDirectory()) return path;
  const file = MANIFEST_NAMES.map((name) => join(path, name)).find((each) => existsSync(each));
  if (file) return file;
  throw new UsageError(
    `${path} holds none of ${MANIFEST_NAMES.join(", ")}. Name the file, or use --plugin-dir for a plugin.`,
  );
}

async function loadFile(source: string): Promise<Member> {
  const definition = isModule(source)
    ? subjectOfModule(await importUserModule(source), source)
    : await subjectOfManifest(await readDocument(source), source);
  return { definition, base: dirname(source), source, ours: false };
}
