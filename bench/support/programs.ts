import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { packageRoot } from "./locations.ts";

/** Where the build puts a program that runs outside the harness: in a sandbox, or in the report's page. */
export function builtProgramFile(source: string): string {
  return join(packageRoot, "dist/programs", `${source}.mjs`);
}

/** The text of such a program, by the path of its source without the extension. scripts/build-programs.ts lists them. */
export function builtProgram(source: string): Promise<string> {
  return readFile(builtProgramFile(source), "utf8");
}
