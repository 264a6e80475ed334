import semver from "semver";
import { resolveVersions } from "../../download/versions.ts";
import { type Distribution, npmFolder } from "../distribution.ts";

/** The tag for the newest release of version 2. `latest` is version 1's. */
const LATEST_2 = "latest-2";

export const isVersion2 = (version: string) => semver.major(version) >= 2;

const packageFor = (major: 1 | 2, os: NodeJS.Platform = process.platform, arch: string = process.arch) =>
  `${major === 2 ? "@opencode/cli" : "opencode"}-${os}-${arch}`;

/** The packages in which to look for a spec. One that does not name version 2 means what it did before that existed. */
function packagesFor(spec: string): string[] {
  const majors = Array.from(spec.matchAll(/(?:^|\.\.|[\s<>=~^|])v?(\d+)/g), ([, major]) => Number(major));
  return spec === LATEST_2 || majors.some((major) => major >= 2)
    ? [packageFor(1), packageFor(2)]
    : [packageFor(1)];
}

const builds = npmFolder({
  pinned: "1.19.6",
  command: "opencode",
  releases: packageFor(1),
  buildFor: (version, os, arch) => ({
    package: packageFor(isVersion2(version) ? 2 : 1, os, arch),
    version,
    binary: "bin/opencode",
  }),
});

export const distribution: Distribution = {
  ...builds,
  async versions(specs, signal) {
    const found = await Promise.all(
      specs.map((spec) => resolveVersions(packagesFor(spec), [spec === LATEST_2 ? "latest" : spec], signal)),
    );
    return [...new Set(found.flat())];
  },
  locate: (spec, os) =>
    semver.valid(spec) || packagesFor(spec).length === 1
      ? builds.locate(spec, os)
      : `${packageFor(1, os)} or ${packageFor(2, os)}@${spec}, resolved when the run starts`,
};
