import { setFlagsFromString } from "node:v8";

/**
 * V8 counts on an idle core for its compiler and its collector, and the agents leave none. Call this once Node's own
 * modules are loaded, since a changed flag voids their compiled copies.
 */
export function tuneForBusyCores(): void {
  // Only the hottest code is optimised, such as the scanner's loops. After Node 20, warm code has a cheap compiler.
  if (process.versions.v8.startsWith("11.3.")) setFlagsFromString("--interrupt-budget=1000000");
  // In a process that mostly waits, the heap may otherwise grow so little that a few cells' buffers have all of it collected.
  setFlagsFromString("--heap-growing-percent=100");
}
