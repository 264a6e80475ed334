import { existsSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { AGENTS } from "../agents/index.ts";
import type { Importer } from "../agents/section.ts";
import type { SubjectDefinition } from "../core/subject.ts";
import { check } from "../manifest/check.ts";
import { readDocument } from "../manifest/document.ts";
import { importUserModule, isModule } from "../manifest/module.ts";
import { readAgentFile } from "../manifest/settings-document.ts";
import { UsageError } from "../support/errors.ts";
import { dig, isObject } from "../support/json.ts";
import { isFolder } from "../support/paths.ts";
import type { Member } from "./parts.ts";
import { MANIFEST_ONLY, subjectSchema } from "./schema.ts";

const MANIFEST_NAMES = ["yaml", "yml", "json", "ts"].map((extension) => `subject.${extension}`);

/** The full path of a subject's file. A folder stands for the `subject.*` file in it, if it has one. */
export function subjectFile(spec: string): string {
  const path = resolve(spec);
  return MANIFEST_NAMES.map((name) => join(path, name)).find((each) => existsSync(each)) ?? path;
}

/** Reads a manifest or a module, or else what an agent imports, such as a settings file or a plugin's folder. */
export async function memberAt(spec: string): Promise<Member> {
  const source = subjectFile(spec);
  const kind = isFolder(source) ? "dir" : "file";
  const importer = AGENTS.flatMap(({ subjects }) => Object.values(subjects.importers ?? {})).find(
    ({ argument }) => argument === kind,
  );
  if (importer && kind === "dir") {
    return importMember(importer, source).catch((error: unknown) => {
      if (!(error instanceof UsageError)) throw error;
      throw new UsageError(
        `${source} holds none of ${MANIFEST_NAMES.join(", ")}, and is no plugin either. ${error.message}`,
      );
    });
  }
  if (isModule(source)) return memberOf(await importUserModule(source), source, false);
  if (importer && (await holdsSettings(source))) return importMember(importer, source);
  return memberOf(await readDocument(source), source, false);
}

async function holdsSettings(path: string): Promise<boolean> {
  if (MANIFEST_NAMES.includes(basename(path))) return false;
  const given = (await readAgentFile(path).catch(() => undefined))?.content;
  return isObject(given) && !MANIFEST_ONLY.some((field) => field in given);
}

export async function importMember(importer: Importer, path: string): Promise<Member> {
  const source = resolve(path);
  return {
    definition: await importer.read(source),
    base: dirname(source),
    source,
    builtIn: false,
    isImported: true,
  };
}

/** `source` is empty for a definition that was passed as an object. */
export async function memberOf(given: unknown, source: string, builtIn: boolean): Promise<Member> {
  const base = source ? dirname(source) : process.cwd();
  const checked = check(subjectSchema, given, source || `The subject "${dig(given, "name")}"`);
  return { definition: await adopted(checked, base), base, source, builtIn };
}

/** Lets each agent take its configuration out of a subject, and out of all that this includes. */
async function adopted(given: SubjectDefinition, base: string): Promise<SubjectDefinition> {
  let subject = { ...given, includes: await Promise.all(given.includes.map((each) => adopted(each, base))) };
  for (const { subjects } of AGENTS) subject = (await subjects.adopt?.(subject, base)) ?? subject;
  return subject;
}
