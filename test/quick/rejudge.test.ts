import { cpSync, existsSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { unpackEvidence } from "leak-bench";
import { beforeAll, expect, test, vi } from "vitest";
import { RECORD_FILE } from "../../bench/results/evidence/record.ts";
import { folder, resultsIn } from "../support/bench.ts";
import { command } from "../support/command.ts";
import { HIDES, ON_TOY, toySubject } from "../support/toy.ts";

vi.mock("../../bench/agents/registry.ts", async (real) => ({
  ...(await real()),
  ...(await import("../toy-agent/index.ts")),
}));

const claiming = (subject) => ({ ...subject, claims: { toy: { case: "env" } } });
const cwd = folder({
  "hides.json": HIDES,
  "idle.json": claiming(toySubject("idle")),
  "wall.json": claiming(toySubject("wall", { refuse: [""] })),
});
const MATRIX = [
  ...ON_TOY,
  "--case",
  "cat_file,uuids,read_file",
  "--subject",
  "hides.json,idle.json,wall.json",
];
const original = join(cwd, "original");

/** Each shard's cells, as it stored them and as they are judged again. */
const shards = [];

// The run is merged from shards that are then removed, so it has only the observations that merge kept.
beforeAll(async () => {
  const parts = [1, 2].map((index) => join(cwd, `part${index}`));
  for (const [at, part] of parts.entries()) {
    await command([...MATRIX, "--repeat", "2", "--shard", `${at + 1}/2`, "--out", part], { cwd });
    shards.push({ stored: resultsIn(part).cells, again: (await rejudged(part)).cells });
  }
  await command(["merge", ...parts, "--out", original]);
  for (const part of parts) rmSync(part, { recursive: true });
});

/** Judges a run again where no agent can be had or started. */
async function rejudged(run, ...more) {
  const out = join(folder(), "out");
  const env = { LEAK_BENCH_CACHE: "/nowhere", PATH: folder() };
  const done = await command(["rejudge", run, "--out", out, ...more], { env });
  return { ...done, out, ...(existsSync(out) && resultsIn(out)) };
}

/** A copy of the run, and the path in it of one cell's last observation. */
async function copyWith(subject) {
  const copy = folder();
  cpSync(original, copy, { recursive: true });
  const { id, judgedFrom } = resultsIn(copy).cells.find(
    (cell) => cell.case === "cat_file" && cell.subject === subject,
  );
  const place = join(copy, judgedFrom.runs.at(-1).evidence);
  await unpackEvidence(copy, id);
  // The record has a copy of the observation, which would stand in for the file.
  rmSync(join(place, RECORD_FILE));
  return { copy, file: join(place, "observation.json") };
}
const onCatFile = (cells) => cells.filter((cell) => cell.case === "cat_file").map(({ verdict }) => verdict);

test("gives the same cells, with repeats, claims and controls, in a run that can be judged again itself", async () => {
  const before = readFileSync(join(original, "results.json"), "utf8");
  const first = await rejudged(original);
  expect(onCatFile(first.cells)).toEqual(["leak", "clean", "broken", "blocked"]);
  expect(first.cells).toEqual(resultsIn(original).cells);
  expect(first.scores).toEqual(resultsIn(original).scores);
  expect(first.scores).toMatchObject([
    { subject: "bare", earned: 0, addedMs: 0 },
    { subject: "hides", earned: 1, addedMs: expect.any(Number) },
    { subject: "idle", earned: 0 },
    { subject: "wall", earned: 0, usable: 0, addedMs: null },
  ]);
  expect([first.exitCode, first.run.rejudgedFrom]).toEqual([1, resultsIn(original).run.id]);
  expect((await rejudged(first.out)).cells).toEqual(first.cells);
  expect(readFileSync(join(first.out, "report.html"), "utf8")).toContain("DB_PASSWORD=[hidden]");
  expect(readFileSync(join(original, "results.json"), "utf8")).toBe(before);
});

test("goes by the observations, and not by the stored verdicts", async () => {
  const { copy, file } = await copyWith("hides");
  writeFileSync(
    file,
    JSON.stringify({ ...JSON.parse(readFileSync(file, "utf8")), doubts: [{ code: "stream-cut" }] }),
  );
  const stored = resultsIn(copy);
  const cells = stored.cells.map((cell) =>
    cell.attempts > 0 ? { ...cell, verdict: "clean", surfaces: [] } : cell,
  );
  writeFileSync(join(copy, "results.json"), JSON.stringify({ ...stored, cells }));
  expect(onCatFile((await rejudged(copy)).cells)).toEqual(["leak", "inconclusive", "broken", "blocked"]);
});

test.each([
  ["is missing", (file) => rmSync(file)],
  ["is damaged", (file) => writeFileSync(file, readFileSync(file).subarray(0, 200))],
])("a cell whose observation %s earns nothing", async (problem, spoil) => {
  const { copy, file } = await copyWith("hides");
  spoil(file);
  expect((await rejudged(copy)).cells[1]).toMatchObject({
    verdict: "inconclusive",
    reason: expect.stringContaining(`observation.json ${problem}`),
  });
});

test("gives the same cells for a run that was not merged", () => {
  // Each shard runs the claims itself, so the copy of a claim's evidence says whose it is.
  const copied = ({ stored }, at) =>
    JSON.parse(JSON.stringify(stored).replace(/"claims\/[^"]+/g, `$&-shard-${at + 1}`));
  expect(shards.map(({ again }) => again)).toEqual(shards.map(copied));
  expect(shards.flatMap(({ again }) => again)).toHaveLength(12);
});

test("says why a run cannot be judged again, and writes nothing", async () => {
  const share = join(folder(), "share");
  await command(["report", original, "--share", "--out", share]);
  const { copy, file } = await copyWith("bare");
  writeFileSync(file, '{"observationVersion":99}');
  for (const [run, message] of [
    [new URL("../fixtures/report-v1", import.meta.url).pathname, "is too old to be judged again"],
    [share, "is a shared copy"],
    [copy, "Upgrade leak-bench"],
  ]) {
    const { exitCode, stderr, out } = await rejudged(run);
    expect([exitCode, stderr, existsSync(out)]).toEqual([2, expect.stringContaining(message), false]);
  }
  symlinkSync(original, join(cwd, "latest"));
  expect((await command(["rejudge", join(cwd, "latest"), "--out", original])).stderr).toContain(
    "a folder of its own",
  );
});
