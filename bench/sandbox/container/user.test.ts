import { lstatSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { execa } from "execa";
import { expect, onTestFinished, test, vi } from "vitest";
import { folder } from "../../../test/support/bench.ts";
import { hasPodman } from "../../../test/support/needs.ts";
import { packageRoot } from "../../support/locations.ts";
import { userIn } from "./user.ts";

test.each([true, false])("the machine's root runs no cell, where isPodman is %s", (isPodman) => {
  const getuid = vi.spyOn(process, "getuid").mockReturnValue(0);
  onTestFinished(() => getuid.mockRestore());
  expect(userIn({ isPodman, rootless: false })).toEqual({ uid: 61000, gid: 61000, replacesRoot: true });
  getuid.mockReturnValue(1234);
  expect(userIn({ isPodman, rootless: false })).toMatchObject({ uid: 1234, replacesRoot: false });
});

test.runIf(hasPodman())("root gives a folder away, and nothing that a link in it leads to", async () => {
  const [cell, other] = [folder({ "deep/file": "" }), folder({ file: "" })];
  symlinkSync(other, join(cell, "link"));
  // There the test is root, with ids to give away.
  const asRoot = (...command) => execa("podman", ["unshare", ...command]);
  const module = pathToFileURL(join(packageRoot, "dist/bench/sandbox/container/user.js"));
  const script = `import { handOver, userIn } from "${module}"; handOver(process.argv[1], userIn({}));`;
  await asRoot(process.execPath, "--input-type=module", "-e", script, cell);
  const { stdout } = await asRoot("find", cell, "-printf", "%U:%G ");
  await asRoot("rm", "-r", cell);
  expect(stdout).toBe("61000:61000 ".repeat(4));
  expect([other, join(other, "file")].map((path) => lstatSync(path).uid)).toEqual(
    Array(2).fill(process.getuid()),
  );
});
