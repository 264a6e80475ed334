import semver from "semver";
import { UsageError } from "../../support/errors.ts";
import { type Distribution, npmFolder } from "../distribution.ts";

const PACKAGE = "@openai/codex";

/** The first version whose default model calls its tools in code mode, which is how the script calls them. */
const OLDEST = "0.144.0";

const npm = npmFolder({
  pinned: "0.177.3",
  command: "codex",
  releases: PACKAGE,
  buildFor: (version, os, arch) => ({ package: PACKAGE, version: `${version}-${os}-${arch}` }),
});

export const distribution: Distribution = {
  ...npm,
  /** A range is cut to the versions that can be driven. */
  async versions(specs, signal) {
    const found = await Promise.all(
      specs.map(async (spec) => {
        const versions = (await npm.versions([spec], signal)).filter(canDrive);
        if (versions.length > 0) return versions;
        throw new UsageError(`leak-bench cannot drive Codex ${spec}. Name ${OLDEST} or a later version.`);
      }),
    );
    return [...new Set(found.flat())];
  },
};

export function canDrive(version: string): boolean {
  return semver.gte(version, OLDEST);
}
