import { readFileSync } from "node:fs";
import { join, normalize } from "node:path";
import type { SubjectInfo } from "../core/results.ts";
import { dig, parseJson, stringOf } from "../support/json.ts";
import { isFile, isFolder } from "../support/paths.ts";
import { copiesOf } from "./gather.ts";
import { CHECKOUT, checkOut, commitOf } from "./git.ts";
import { type Member, partsOf } from "./parts.ts";
import type { PrepareOptions } from "./prepared.ts";

/** An npm package of these is what a filter runs on, and not the filter. */
const RUNTIME = /^(bun|deno|node|node-[a-z]+-\w+|@oven\/.+|@deno\/.+)$/;

/** What a member copies from this machine, apart from its tools. A filter's own code has one of two usual names. */
function sourcesOf(member: Member): string[] {
  const copies = partsOf(member)
    .flatMap(copiesOf)
    .filter(({ field }) => field !== "tools.files");
  const own = copies.filter(({ name }) => name === CHECKOUT || name === "package");
  return (own.length > 0 ? own : copies).map(({ source }) => source);
}

export function npmReleaseOf(spec: string): [name: string, version: string] {
  const at = spec.lastIndexOf("@");
  return [spec.slice(0, at), spec.slice(at + 1)];
}

/** A subject's own version, as far as that is known before anything is fetched. */
export function versionOf(member: Member): string | undefined {
  const { version, npm, git, files, copy } = member.definition;
  if (version || git) return version;
  const [name, published] = npm ? npmReleaseOf(npm) : [];
  const declared = (files || copy ? sourcesOf(member) : []).map(declaredVersion).find(Boolean);
  return declared ?? (RUNTIME.test(name ?? "") ? undefined : published);
}

/** The version and the commit of a subject's own code. */
export async function releaseOf(
  member: Member,
  options: PrepareOptions,
): Promise<Pick<SubjectInfo, "version" | "commit">> {
  const { definition, base, source, builtIn } = member;
  const { git, npm } = definition;
  if (git)
    return {
      version: definition.version ?? declaredVersion(await checkOut(git, base, options)),
      commit: `${git.commit}${patchesCheckout(member) ? "-dirty" : ""}`,
    };
  const version = versionOf(member);
  if (npm && version === npmReleaseOf(npm)[1]) return { version };
  const sources = sourcesOf(member);
  const own =
    sources.find(declaredVersion) ?? sources.find(isFolder) ?? sources[0] ?? (builtIn ? "" : source);
  return { version, commit: own ? await commitOf(own, options.signal) : undefined };
}

function patchesCheckout({ definition: { files, copy, modules } }: Member): boolean {
  return Object.keys({ ...(Array.isArray(files) ? {} : files), ...copy, ...modules }).some((name) =>
    normalize(name).startsWith(`${CHECKOUT}/`),
  );
}

function declaredVersion(folder: string): string | undefined {
  const read = (name: string) =>
    isFile(join(folder, name)) ? readFileSync(join(folder, name), "utf8").trim() : "";
  return (
    stringOf(dig(parseJson(read("package.json")), "version")) ||
    /^version *= *["'](\d[^"'\n]*)/m.exec(read("pyproject.toml") || read("Cargo.toml"))?.[1]
  );
}
