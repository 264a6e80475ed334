import { existsSync, statSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { AGENTS } from "../agents/index.ts";
import type { Importer } from "../agents/section.ts";
import { CONTROL } from "../core/results.ts";
import type { SubjectDefinition } from "../core/subject.ts";
import { check } from "../manifest/check.ts";
import { readDocument } from "../manifest/document.ts";
import { importOwn, importUserModule, isModule, isPath } from "../manifest/module.ts";
import { pick, uniqueByName } from "../manifest/pick.ts";
import { UsageError } from "../support/errors.ts";
import { assemble, type Member } from "./assemble.ts";
import type { LoadedSubject } from "./prepared.ts";
import { subjectSchema } from "./schema.ts";
import type { Subject } from "./subject.ts";

/** A file or folder that an agent's importer turns into a subject. */
export interface SubjectImport {
  importer: Importer;
  path: string;
}

const MANIFEST_NAMES = ["yaml", "yml", "json", "ts"].map((extension) => `subject.${extension}`);

/**
 * The selected subjects, after the control, which is always there. A spec is a name, a glob, `all`, a file, several
 * of those joined with `+`, or a definition.
 */
export async function selectSubjects(
  specs: readonly (string | Subject)[],
  imports: readonly SubjectImport[] = [],
): Promise<LoadedSubject[]> {
  const modules = await importOwn<Subject>("subjects", /^[^_./][^./]*(\/index)?$/);
  const builtIn = modules.map((each) => ({ ...each, name: each.value.name }));
  const membersOf = async (spec: string): Promise<Member[]> =>
    isPath(spec)
      ? [await loadFile(subjectFile(spec))]
      : Promise.all(pick(spec, builtIn, "subject").map(({ value, source }) => memberOf(value, source, true)));
  const named = (members: Member[]) =>
    assemble(members, [
      "--subject",
      members.map((each) => (each.builtIn ? each.definition.name : each.source)).join("+"),
    ]);

  const selected: LoadedSubject[] = [];
  for (const spec of [CONTROL, ...specs]) {
    if (typeof spec !== "string") {
      const base = process.cwd();
      const definition = await adopted(check(subjectSchema, spec, `The subject "${spec.name}"`), base);
      selected.push(assemble([{ definition, base, source: "", builtIn: false }], []));
    } else if (piecesOf(spec).length > 1)
      selected.push(named((await Promise.all(piecesOf(spec).map(membersOf))).flat()));
    else selected.push(...(await membersOf(spec)).map((member) => named([member])));
  }
  for (const { importer, path } of imports) {
    const source = resolve(path);
    const member = { definition: await importer.read(source), base: dirname(source), source, builtIn: false };
    selected.push(assemble([member], [importer.flag, source]));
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
  return memberOf(await (isModule(source) ? importUserModule(source) : readDocument(source)), source, false);
}

async function memberOf(given: unknown, source: string, builtIn: boolean): Promise<Member> {
  const base = dirname(source);
  return { definition: await adopted(check(subjectSchema, given, source), base), base, source, builtIn };
}

/** Lets each agent take its configuration out of a subject, and out of all that this includes. */
async function adopted(given: SubjectDefinition, base: string): Promise<SubjectDefinition> {
  let subject = { ...given, includes: await Promise.all(given.includes.map((each) => adopted(each, base))) };
  for (const { subjects } of AGENTS) subject = (await subjects.adopt?.(subject, base)) ?? subject;
  return subject;
}
