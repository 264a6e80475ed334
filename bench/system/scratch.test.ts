import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { folder } from "../../test/support/bench.ts";
import { currentOwner } from "./owner.ts";
import { startOf } from "./processes.ts";
import { reapScratch } from "./scratch.ts";

test("what a killed run left is reaped, and nothing else", async () => {
  const [realm, pid] = currentOwner().split("_");
  const abandoned = `work-cells-${realm}_${pid}_0-abcdef`;
  const others = [
    `work-cells-${currentOwner()}-abcdef`,
    `work-cells-elsewhere_${pid}_0-abcdef`,
    `work-cells-notes`,
  ];
  const root = folder(Object.fromEntries([abandoned, ...others].map((name) => [`${name}/file`, ""])));
  vi.stubEnv("TMPDIR", root);
  const children = [abandoned, ...others].map((name) =>
    spawn("/bin/sleep", ["60"], { env: { WORK_CELL_HOME: join(root, name, "home") } }),
  );
  onTestFinished(() => {
    vi.unstubAllEnvs();
    for (const child of children) child.kill();
  });
  await Promise.all(children.map((child) => once(child, "spawn")));

  expect(await reapScratch()).toEqual([join(root, abandoned)]);
  expect(readdirSync(root).sort()).toEqual(others.sort());
  expect(children.map((child) => startOf(child.pid) !== undefined)).toEqual([false, true, true, true]);
});
