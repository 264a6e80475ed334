import { join } from "node:path";
import { execa } from "execa";
import { expect, test } from "vitest";
import { folder } from "../../test/support/bench.ts";
import { packageRoot } from "./locations.ts";

test("which does not take an empty entry of PATH for the current folder", async () => {
  const cwd = folder({ program: "#!/bin/sh\n" });
  const script = `import("${packageRoot}/dist/bench/support/which.js").then(({ which }) => console.log(which("program")))`;
  const found = async (PATH) =>
    (await execa(process.execPath, ["-e", script], { cwd, env: { PATH } })).stdout;
  expect([await found("/bin:"), await found(""), await found(cwd)]).toEqual([
    "undefined",
    "undefined",
    join(cwd, "program"),
  ]);
});
