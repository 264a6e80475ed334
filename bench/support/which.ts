import { resolve } from "node:path";
import lookUp from "which";

/** The full path of a program on `PATH`. Given a path, it says whether that file can be run. */
export function which(program: string): string | undefined {
  const found = lookUp.sync(program, { nothrow: true });
  return found ? resolve(found) : undefined;
}
