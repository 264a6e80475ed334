import { text } from "node:stream/consumers";
import { snippet } from "../support/text.ts";
import type { CellSandbox, Lacks } from "./sandbox.ts";

/** Prints a line for each that fails. These are what the agents' own sandboxes are made of on Linux. */
const SCRIPT = `
try() {
  command -v "$1" >/dev/null || { echo "$1"; return; }
  said=$("$@" 2>&1) || echo "$1" \${said:-it failed}
}
try bwrap --unshare-all --ro-bind / / --proc /proc --dev /dev true
try socat -V
`;

/** Finds out by trying what a cell lacks. `fix` is for a program that is there and fails. */
export async function lacksOf(
  spawn: CellSandbox["spawn"],
  path: readonly string[],
  fix: string,
): Promise<Lacks> {
  await using probe = await spawn({ command: ["sh", "-fc", SCRIPT], env: { PATH: path.join(":") } });
  const [printed] = await Promise.all([text(probe.stdout), text(probe.stderr), probe.exited]);
  return Object.fromEntries(
    [...printed.matchAll(/^(bwrap|socat) ?(.*)/gm)].map(([, name, said]) => [
      name,
      said
        ? `It ended with "${snippet(said, 120)}". ${fix}`
        : `It is not installed there. Install ${name === "bwrap" ? "bubblewrap" : name}, or use a container with the default image.`,
    ]),
  );
}
