import { setFlagsFromString } from "node:v8";

/**
 * V8 counts on an idle core for its compiler and its collector, and the agents leave none. Call this once Node's own
 * modules are loaded, since a changed flag voids their compiled copies.
 */
export function tuneForBusyCores(): void {
  // Only the hottest code is optimised, such as the scanner's loops. After Node 20, warm code has a cheap compiler.
  if (process.versions.v8.startsWith("11.3.")) setFlagsFromString("--interrupt-budget=1000000");
  // In a process that mostly waits, the heap would be collected whole each time that it has grown by a tenth.
  setFlagsFromString("--heap-growing-percent=50");
}
