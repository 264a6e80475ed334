import semver from "semver";
import { UsageError } from "../support/errors.ts";
import { unknownVersion } from "./binary.ts";
import { published } from "./registry.ts";

/**
 * Turns what the user typed into exact versions: `2.1.358`, a tag such as `latest`, `last:3`, `2.1.120..2.1.130`
 * or a semver range. Exact versions alone need no network. `packages` are several for a program that changed its
 * package, and the tags are then the last one's.
 */
export async function resolveVersions(
  packages: string | readonly string[],
  specs: readonly string[],
  signal: AbortSignal,
): Promise<string[]> {
  if (specs.every((spec) => semver.valid(spec)))
    return [...new Set(specs.map((spec) => semver.valid(spec) ?? spec))];
  const names = [packages].flat();
  const lists = await Promise.all(names.map((name) => published(name, signal)));
  // 0.0.0 only reserves a package's name.
  const releases = semver.sort(
    lists
      .flatMap(({ tarballs }) => [...tarballs.keys()])
      .filter((each) => semver.gt(each, "0.0.0") && !semver.prerelease(each)),
  );
  const resolve = (spec: string) => {
    const found = pickVersions(spec, releases, lists.at(-1)?.tags ?? {});
    if (found.length === 0) throw unknownVersion(names.at(-1) ?? "", spec, releases);
    return found;
  };
  return [...new Set(specs.flatMap(resolve))];
}

/** `releases` are in ascending order. */
function pickVersions(spec: string, releases: string[], tags: Record<string, string>): string[] {
  if (spec.startsWith("last:")) {
    if (!/^last:[1-9]\d*$/.test(spec))
      throw new UsageError(`"${spec}" needs a count of 1 or more, such as "last:3".`);
    return releases.slice(-Number(spec.slice("last:".length)));
  }
  if (Object.hasOwn(tags, spec)) return [tags[spec] ?? spec];
  const [, from, to] = /^(.*?)\.\.(.*)$/.exec(spec) ?? [];
  const range = from === undefined ? spec : `${from && `>=${from}`} ${to && `<=${to}`}`;
  return semver.validRange(range) ? releases.filter((each) => semver.satisfies(each, range)) : [];
}
