import { delimiter, resolve } from "node:path";
import lookUp from "which";

/** The full path of a program on `PATH`. Given a path, it says whether that file can be run. */
export function which(program: string, isSearched = (_folder: string) => true): string | undefined {
  // An empty entry, or an empty PATH, would mean the current folder, which may be someone else's checkout.
  const path =
    process.env.PATH?.split(delimiter).filter(Boolean).filter(isSearched).join(delimiter) || "/dev/null";
  const found = lookUp.sync(program, { path, nothrow: true });
  return found ? resolve(found) : undefined;
}
