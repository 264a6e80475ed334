import { cp, writeFile } from "node:fs/promises";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { installBinary, type Progress } from "../download/binary.ts";
import { UsageError } from "../support/errors.ts";
import { builtProgram } from "../support/programs.ts";

export const TERMINAL_FILE = "terminal.mjs";

const require = createRequire(import.meta.url);
const packageFor = (os: NodeJS.Platform) => `@lydell/node-pty-${os}-${process.arch}`;

/** The folder with node-pty's binary for a sandbox's system. npm installs only the one for this machine's. */
export async function installPseudoTerminal(os: NodeJS.Platform, progress: Progress): Promise<string> {
  const library = createRequire(require.resolve("@lydell/node-pty"));
  try {
    if (os === process.platform) return dirname(library.resolve(`${packageFor(os)}/pty.node`));
  } catch {
    throw new UsageError(
      `Interactive cases need ${packageFor(os)}, which is not installed. Install leak-bench again without --omit=optional.`,
    );
  }
  const { version } = library("./package.json") as { version: string };
  const { path } = await installBinary({ package: packageFor(os), version, binary: "pty.node" }, progress);
  return dirname(path);
}

/** Gives a cell the program that opens its terminal, and that program's binary from the folder `installed`. */
export async function plantPseudoTerminal(
  installed: string,
  os: NodeJS.Platform,
  harness: string,
): Promise<void> {
  await writeFile(join(harness, TERMINAL_FILE), await builtProgram("containers/terminal"));
  await cp(installed, join(harness, "node_modules", packageFor(os)), { recursive: true });
}
