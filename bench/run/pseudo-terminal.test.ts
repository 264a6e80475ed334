import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { installPseudoTerminal } from "./pseudo-terminal.ts";

test("a sandbox of another system gets that system's binary, as a container on a Mac must", async () => {
  const progress = { notify() {}, signal: new AbortController().signal };
  const formatOf = async (os) =>
    readFileSync(join(await installPseudoTerminal(os, progress), "pty.node")).toString("hex", 0, 4);
  const [ELF, MACH_O] = ["7f454c46", "cffaedfe"];
  expect([await formatOf("linux"), await formatOf("darwin")]).toEqual([ELF, MACH_O]);
});
