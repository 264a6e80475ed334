import { basename } from "node:path";
import semver from "semver";
import { type BinarySpec, binaryPath, installBinary, type Progress } from "../download/binary.ts";
import { resolveVersions } from "../download/versions.ts";

/** Where an agent's official program comes from. */
export interface Distribution {
  /** The version to use when the user names none and has none. */
  readonly pinned: string;
  /** The name by which a user starts it, if that is not the agent's own. */
  readonly command?: string;
  /** The version that the user has installed, if that should be the default. `mayRun` allows asking it. */
  own?(mayRun: boolean): Promise<string | undefined>;
  /** Turns versions, tags and ranges into exact versions. */
  versions(specs: readonly string[], signal: AbortSignal): Promise<string[]>;
  install(version: string, os: NodeJS.Platform, progress: Progress): Promise<InstalledProgram>;
  /** Where a version is kept, or would come from. It downloads nothing. */
  locate(spec: string, os: NodeJS.Platform): string;
}

/** A flag that gives one agent's versions, or a binary of the user's. */
export interface ReleaseFlag {
  flag: string;
  gives: "versions" | "binary";
  help: string;
  defaultText?: string;
}

export interface InstalledProgram {
  /** A file or a folder on the host, which the sandbox shares read-only. */
  path: string;
  sha256: string;
}

/** An agent that is one executable inside an npm package for each platform. `binary` is its path in there. */
export function npmBinary({
  pinned,
  packageFor,
  binary,
}: {
  pinned: string;
  packageFor(os: NodeJS.Platform, arch: string): string;
  binary: string;
}): Distribution {
  return npmFolder({
    pinned,
    command: basename(binary),
    releases: packageFor(process.platform, process.arch),
    buildFor: (version, os, arch) => ({ package: packageFor(os, arch), version, binary }),
  });
}

/**
 * An agent that needs all the files of an npm package. `releases` is the package that lists its versions, and
 * `buildFor` names the one to download.
 */
export function npmFolder({
  pinned,
  command,
  releases,
  buildFor,
}: {
  pinned: string;
  command: string;
  releases: string;
  buildFor(version: string, os: NodeJS.Platform, arch: string): BinarySpec;
}): Distribution {
  return {
    pinned,
    command,
    versions: (specs, signal) => resolveVersions(releases, specs, signal),
    install: (version, os, progress) => installBinary(buildFor(version, os, process.arch), progress),
    locate: (spec, os) =>
      semver.valid(spec)
        ? binaryPath(buildFor(spec, os, process.arch))
        : `${buildFor(pinned, os, process.arch).package}@${spec}, resolved when the run starts`,
  };
}
