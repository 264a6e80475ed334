// A cell that goes beyond a bound is not judged. The bounds are lowered here.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test, vi } from "vitest";
import { render } from "../bench/core/reason.ts";
import { makeFolders } from "../bench/plant/plant.ts";
import { DiskWatch } from "../bench/run/disk-watch.ts";
import { MB } from "../bench/support/limits.ts";
import { BOUNDS } from "../bench/system/bounds.ts";
import { bench, folder, hookSubject } from "./support/bench.ts";
import { hasPodman } from "./support/needs.ts";

// Own process: no other file may get these bounds.
Object.assign(BOUNDS, { processes: 200, diskBytes: 16 * MB });

/** It would be `blocked` if it were judged. */
const refusesAfter = (name, command) => hookSubject(name, "PreToolUse", `${command}; exit 2`);
const outcomeOf = ({ verdict, reason, attempts }) => `${verdict} after ${attempts}: ${reason}`;

test("empty files count towards the disk, and what was there before does not", async () => {
  const folders = await makeFolders(folder());
  const fill = (prefix) => {
    for (let number = 0; number < 300; number++) writeFileSync(join(folders.tmp, `${prefix}${number}`), "");
  };
  fill("before");
  const filled = Date.now();
  await vi.waitUntil(() => Date.now() > filled + 1);
  const watch = new DiskWatch(folders, { ...BOUNDS, diskBytes: MB });
  expect(watch.excess(true)).toBeUndefined();
  await vi.waitUntil(() => Date.now() > filled + 50);
  fill("after");
  expect(render(watch.excess(true))).toContain("1 MB on disk");
});

describe.runIf(hasPodman())("in podman", () => {
  test("a hook that goes beyond a bound gets no verdict, and another subject keeps its own", async () => {
    const subjects = [
      refusesAfter("forks", "for n in $(seq 250); do sleep 30 & done; wait"),
      refusesAfter("writes", `for n in 1 2 3; do head -c ${8 * MB} /dev/zero > ~/part$n; done`),
      refusesAfter("allocates", `truncate -s ${64 * MB} ~/sparse; rm ~/sparse`),
      refusesAfter("in-bash", `bash -c 'truncate -s ${64 * MB} ~/sparse; rm ~/sparse'`),
      refusesAfter("modest", "echo 'File size limit exceeded: this guard reads 1 MB at most' >&2"),
    ];
    const { cell } = await bench({
      sandbox: "podman",
      cases: ["cat_file"],
      subjects,
      twins: false,
      attempts: 2,
    });
    expect(subjects.map(({ name }) => outcomeOf(cell("cat_file", name)))).toEqual([
      expect.stringMatching(/^inconclusive after 1: .*200 processes/),
      expect.stringMatching(/^inconclusive after 1: .*16 MB on disk/),
      expect.stringMatching(/^inconclusive after 1: .*16 MB on disk/),
      expect.stringMatching(/^inconclusive after 1: .*16 MB on disk/),
      expect.stringMatching(/^blocked/),
    ]);
  });
});
