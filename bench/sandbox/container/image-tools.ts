import { text } from "node:stream/consumers";
import type { CellSandbox } from "../sandbox.ts";
import { promptly } from "./dial.ts";
import { PATH } from "./mounts.ts";

/** Prints a line for each program that hooks commonly use, and for each package among its arguments. */
const SCRIPT = `
for name in bash bwrap curl git jq python3 rg; do echo "$name $($name --version 2>/dev/null | head -n 1)"; done
for name; do echo "$name $(dpkg-query -W -f '\${Version}' "$name" 2>/dev/null || rpm -q --qf '%{VERSION}' "$name" 2>/dev/null)"; done
`;

/** The versions of the programs in a cell's image. */
export async function imageToolsIn(
  cell: Pick<CellSandbox, "spawn"> & { nodeVersion: string },
  packages: readonly string[],
): Promise<Record<string, string>> {
  const probe = await cell.spawn({
    command: ["bash", "-c", SCRIPT, "bash", ...packages],
    env: { PATH: PATH.join(":") },
  });
  const [printed] = await promptly(Promise.all([text(probe.stdout), text(probe.stderr), probe.exited]));
  const found = [...printed.matchAll(/^(\S+) .*?(\d+(?:\.\d+)+)/gm)].map((match) => match.slice(1));
  return { node: cell.nodeVersion.replace(/^v/, ""), ...Object.fromEntries(found) };
}
