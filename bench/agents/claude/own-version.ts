import { readFile, realpath } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import semver from "semver";
import { isObject, parseJson } from "../../support/json.ts";
import { which } from "../../support/which.ts";
import { askVersion } from "../release.ts";

/** Older versions have no package with a binary. */
const OLDEST = "2.1.110";

/** The version of the `claude` on `PATH`, if it is one that can be downloaded. */
export async function ownVersion(mayRun: boolean): Promise<string | undefined> {
  const version = await installedVersion(mayRun);
  return version && semver.gte(version, OLDEST) ? version : undefined;
}

/** Its path or its package usually tells, without running it. */
async function installedVersion(mayRun: boolean): Promise<string | undefined> {
  const found = which("claude");
  if (!found) return undefined;
  const path = await realpath(found);
  if (semver.valid(basename(path))) return basename(path);
  for (const folder of [dirname(path), dirname(dirname(path))]) {
    const manifest = parseJson(await readFile(join(folder, "package.json"), "utf8").catch(() => ""));
    if (isObject(manifest) && String(manifest.name).startsWith("@anthropic-ai/claude-code")) {
      return semver.valid(String(manifest.version)) ?? undefined;
    }
  }
  return mayRun ? askVersion(path) : undefined;
}
