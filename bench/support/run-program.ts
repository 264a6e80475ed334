import type { Options } from "execa";

/** Runs a program to its end. execa loads only then, since it takes as long to load as a third of the harness. */
export async function runProgram<const Given extends Options = Record<never, never>>(
  file: string,
  args: readonly string[],
  options?: Given,
) {
  const { execa } = await import("execa");
  return execa(file, args, options as Given);
}
