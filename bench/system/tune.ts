import { setFlagsFromString } from "node:v8";

/**
 * Has V8 optimise only the hottest code, such as the scanner's loops. It counts on an idle core for its compiler, and the
 * agents leave none. Call this once Node's own modules are loaded, since a changed flag voids their compiled copies.
 */
export function spareTheCompiler(): void {
  // Only Node 20 has this flag. Later ones have a cheap compiler for code that is merely warm.
  if (process.versions.v8.startsWith("11.3.")) setFlagsFromString("--interrupt-budget=1000000");
}
