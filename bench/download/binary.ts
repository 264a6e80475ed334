import { chmod, readdir, readFile, stat, writeFile } from "node:fs/promises";
import { join, relative } from "node:path";
import semver from "semver";
import { sha256 } from "../support/digest.ts";
import { messageOf, UsageError } from "../support/errors.ts";
import { unlessAborted } from "../support/race.ts";
import { snippet } from "../support/text.ts";
import { cached, cachedPath, DIGEST_FILE, evict } from "./cache.ts";
import { hashFile, hashFiles } from "./hash-file.ts";
import { npmOptions, published } from "./registry.ts";

/** A program that is published inside an npm package. */
export interface BinarySpec {
  package: string;
  version: string;
  /** The program's path inside the package. Without it, the program is the whole package. */
  binary?: string;
}

export interface Progress {
  notify(message: string): void;
  signal: AbortSignal;
}

export function binaryPath(spec: BinarySpec): string {
  return join(cachedPath(keyOf(spec)), spec.binary ?? "");
}

/** Beside a program, the state of its files when their content was last checked. */
const CHECKED_FILE = ".checked";

/** Downloads a program unless it is cached, and checks the cached copy whenever one of its files has changed. */
export async function installBinary(
  spec: BinarySpec,
  progress: Progress,
): Promise<{ path: string; sha256: string }> {
  const path = binaryPath(spec);
  for (let tries = 0; tries < 2; tries++) {
    const folder = await cached(keyOf(spec), (draft) => download(spec, draft, progress));
    const digest = await checkedDigest(spec, folder).catch(() => undefined);
    if (digest) return { path, sha256: digest };
    progress.notify(`The cached copy of ${keyOf(spec)} is damaged, and is replaced.`);
    await evict(keyOf(spec));
  }
  throw new UsageError(
    `${path} changes after it is downloaded. Check the disk, or set LEAK_BENCH_CACHE to another folder.`,
  );
}

/** The program's digest, if that is still what it was when it was downloaded. No write can hide from the change time. */
async function checkedDigest(spec: BinarySpec, folder: string): Promise<string | undefined> {
  const expected = await readFile(join(folder, DIGEST_FILE), "utf8");
  const files = await filesOf(spec, folder);
  const stats = await Promise.all(files.map((file) => stat(join(folder, file), { bigint: true })));
  const state = [expected, ...stats.flatMap(({ ino, size, ctimeNs }) => [ino, size, ctimeNs])].join(" ");
  if (state === (await readFile(join(folder, CHECKED_FILE), "utf8").catch(() => ""))) return expected;
  if ((await digestOf(spec, folder)) !== expected) return undefined;
  // A cache that is read-only is checked each time.
  await writeFile(join(folder, CHECKED_FILE), state).catch(() => undefined);
  return expected;
}

async function filesOf({ binary }: BinarySpec, folder: string): Promise<string[]> {
  if (binary) return [binary];
  const entries = await readdir(folder, { recursive: true, withFileTypes: true });
  return entries
    .flatMap((entry) => (entry.isDirectory() ? [] : relative(folder, join(entry.parentPath, entry.name))))
    .filter((file) => file !== DIGEST_FILE && file !== CHECKED_FILE)
    .sort();
}

/** That of a whole package is the digest of what `sha256sum` prints for its files. */
async function digestOf(spec: BinarySpec, folder: string): Promise<string> {
  if (spec.binary) return hashFile(join(folder, spec.binary));
  const files = await filesOf(spec, folder);
  const digests = await hashFiles(files.map((file) => join(folder, file)));
  return sha256(files.map((file, at) => `${digests[at]}  ${file}\n`).join(""));
}

/** The sentence for a version that the registry lacks, with the nearest one that it has. */
export function unknownVersion(name: string, version: string, known: string[]): UsageError {
  const sorted = semver.sort(known.filter((each) => semver.valid(each) && !semver.prerelease(each)));
  const wanted = semver.coerce(version);
  const nearest = wanted ? (sorted.find((each) => semver.gte(each, wanted)) ?? sorted.at(-1)) : "latest";
  return new UsageError(`${name} has no version "${version}". Did you mean "${nearest}"?`);
}

async function download(spec: BinarySpec, folder: string, { notify, signal }: Progress): Promise<void> {
  const { tarballs } = await published(spec.package, signal);
  const { url, integrity } = tarballs.get(spec.version) ?? {};
  if (!url) throw unknownVersion(spec.package, spec.version, [...tarballs.keys()]);
  if (!integrity)
    throw new UsageError(`Your npm registry gives no integrity hash for ${keyOf(spec)}. Use one that does.`);
  notify(`Downloading ${keyOf(spec)}.`);
  try {
    const { default: pacote } = await import("pacote");
    await unlessAborted(
      pacote.extract(keyOf(spec), folder, { ...(await npmOptions()), resolved: url, integrity, signal }),
      signal,
    );
    if (spec.binary) await chmod(join(folder, spec.binary), 0o755);
    await writeFile(join(folder, DIGEST_FILE), await digestOf(spec, folder));
  } catch (error) {
    signal.throwIfAborted();
    throw new UsageError(
      `${keyOf(spec)} could not be downloaded: ${snippet(messageOf(error), 400)}. Check your npm registry and the free space, then try again.`,
    );
  }
}

function keyOf(spec: BinarySpec): string {
  return `${spec.package}@${spec.version}`;
}
