import { type Distribution, npmFolder } from "../distribution.ts";

const PACKAGE = "@openai/codex";

export const distribution: Distribution = npmFolder({
  pinned: "0.177.3",
  command: "codex",
  releases: PACKAGE,
  buildFor: (version, os, arch) => ({ package: PACKAGE, version: `${version}-${os}-${arch}` }),
});
