import { cpSync, existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { mergeRuns, rejudge, run, unpackEvidence } from "leak-bench";
import { beforeAll, expect, test, vi } from "vitest";
import { carryEvidence } from "../../bench/results/evidence/carry.ts";
import { Packer } from "../../bench/results/evidence/pack.ts";
import { unpack } from "../../bench/results/evidence/unpack.ts";
import { folder } from "../support/bench.ts";
import { command } from "../support/command.ts";
import { contentsOf, evidenceText } from "../support/evidence.ts";
import { HIDES, toySubject } from "../support/toy.ts";

vi.mock("../../bench/agents/registry.ts", async (real) => ({
  ...(await real()),
  ...(await import("../toy-agent/index.ts")),
}));

vi.mock("../../bench/results/evidence/carry.ts", { spy: true });

const PACKED = ["attempt.json.gz", "evidence.br"];
const SUBJECTS = [HIDES, toySubject("idle"), toySubject("wall", { refuse: [""] })];
const measure = (more) =>
  run({
    agents: ["toy"],
    sandbox: "host",
    cases: ["cat_file"],
    subjects: SUBJECTS,
    fresh: true,
    out: folder(),
    ...more,
  });
const isPlain = (root, { evidence }) => existsSync(join(root, evidence, "wire.txt"));
const plainIn = ({ folder: root, results }) =>
  Object.fromEntries(
    results.cells.map((cell) => [
      cell.subject,
      [cell, cell.twin ?? []].flat().map((each) => isPlain(root, each)),
    ]),
  );

let made;
beforeAll(async () => {
  made = await measure();
});

function copy() {
  const target = join(folder(), "copy");
  cpSync(made.folder, target, { recursive: true });
  return target;
}

test("evidence is plain text where a subject leaked or did harm, and for the control when it runs alone", async () => {
  expect(plainIn(made)).toEqual({
    bare: [false, false],
    hides: [false, false],
    idle: [true, false],
    wall: [true, true],
  });
  expect(readdirSync(join(made.folder, made.results.cells[1].evidence)).sort()).toEqual(PACKED);
  expect(plainIn(await measure({ subjects: [] }))).toEqual({ bare: [true] });
});

test("the command unpacks a cell and its twin into the very files that were written, and prints the folder", async () => {
  const root = copy();
  const { evidence, twin } = made.results.cells.find(({ subject }) => subject === "idle");
  const contents = () =>
    readdirSync(join(root, evidence)).map((name) => [
      name,
      readFileSync(join(root, evidence, name), "latin1"),
      statSync(join(root, evidence, name)).mode,
    ]);
  const written = contents();
  for (const [name] of written.filter(([each]) => !PACKED.includes(each))) rmSync(join(root, evidence, name));

  const { stdout, stderr, exitCode } = await command(["evidence", root, "cat_file.idle"]);
  expect([stdout, stderr, exitCode]).toEqual([
    join(root, evidence),
    expect.stringContaining(twin.evidence),
    0,
  ]);
  expect([contents(), isPlain(root, twin)]).toEqual([written, true]);

  writeFileSync(join(root, evidence, "wire.txt"), "my notes");
  await command(["evidence", root, "cat_file.idle"]);
  expect(readFileSync(join(root, evidence, "wire.txt"), "utf8")).toBe("my notes");
});

test("the tests' own search sees into the packs", () => {
  const [, hides] = made.results.cells;
  const wire = evidenceText(made.folder, hides, "wire.txt");
  expect([wire, Object.values(contentsOf(made.folder))]).toEqual([
    expect.stringContaining("[hidden]"),
    expect.arrayContaining([Buffer.from(wire).toString("latin1")]),
  ]);
});

test("a wrong name, a shared copy and a damaged pack each get an error that says so", async () => {
  const root = copy();
  const failure = async (...args) => {
    const { stderr, exitCode } = await command(["evidence", ...args]);
    return `${exitCode} ${stderr}`;
  };
  expect(await failure(root, "cat_file")).toMatch(/^2 .*fits 4 cells.*\n.*cat_file\.bare\./);
  expect(await failure(root, "cat_fiel.hides")).toMatch(/^2 .*no cell.*Did you mean "cat_file\.hides\./);
  await command(["report", root, "--share"]);
  expect(await failure(join(root, "share"), "cat_file.hides")).toMatch(/^2 .*is a shared copy/);

  rmSync(join(root, "common-evidence"), { recursive: true });
  expect(await failure(root, "cat_file.bare")).toMatch(/^2 .*common-evidence.* is missing/);
  // The verdicts and stories do not need the pack.
  expect((await rejudge(root, folder())).results.cells).toEqual(made.results.cells);
});

test("merge and rejudge hold the files of their sources, and outlive them", async () => {
  const shards = [];
  for (const index of [1, 2])
    shards.push(await measure({ cases: ["cat_file", "env"], subjects: [HIDES], shard: { index, total: 2 } }));
  const merged = await mergeRuns(
    shards.map((each) => each.folder),
    folder(),
  );
  const again = await rejudge(merged.folder, folder());
  for (const { evidence } of again.results.cells)
    expect(statSync(join(again.folder, evidence, "evidence.br")).nlink).toBe(3);

  for (const each of [...shards, merged]) rmSync(each.folder, { recursive: true });
  for (const cell of again.results.cells) {
    await unpackEvidence(again.folder, cell.id);
    expect(isPlain(again.folder, cell)).toBe(true);
  }
});

test("when the disk fills up, rejudge says so and puts its folder back as it was", async () => {
  const out = copy();
  const before = readdirSync(out, { recursive: true }).sort();
  vi.mocked(carryEvidence).mockImplementationOnce((...given) => {
    carryEvidence(...given);
    throw Object.assign(new Error("no space left on device"), { code: "ENOSPC" });
  });
  await expect(rejudge(made.folder, out)).rejects.toThrow("Free some space");
  expect(readdirSync(out, { recursive: true }).sort()).toEqual(before);
});

test("any files come out of their pack as they went in, and what repeats takes no room", async () => {
  const root = folder();
  const packer = new Packer(root);
  const [usual] = fc.sample(fc.uint8Array({ minLength: 60_000, maxLength: 60_000 }), { seed: 1, numRuns: 1 });
  const name = fc.constantFrom("wire.txt", "log-1-ä ö.txt", `log-2-${"long".repeat(40)}`, "log-3-\n");
  const samples = fc.sample(
    fc.dictionary(name, fc.uint8Array({ maxLength: 3000, size: "max" }), { noNullPrototype: true }),
    { seed: 2, numRuns: 12 },
  );
  for (const [at, sample] of samples.entries()) {
    const files = Object.fromEntries(
      Object.entries({ ...sample, "stream.jsonl": usual }).map(([each, bytes]) => [each, Buffer.from(bytes)]),
    );
    const [source, place] = [folder(files), { root, evidence: String(at) }];
    cpSync(source, join(root, place.evidence), { recursive: true });
    const pack = await packer.pack(place, Object.keys(files), true);
    for (const each of pack.names) rmSync(join(root, place.evidence, each));
    expect(statSync(join(root, place.evidence, "evidence.br")).size).toBeLessThan(15_000);
    await unpack(place, { pack, files: {} });
    for (const [each, bytes] of Object.entries(files))
      expect(readFileSync(join(root, place.evidence, each)).equals(bytes)).toBe(true);
  }
  expect(readdirSync(join(root, "common-evidence"))).toHaveLength(1);
});

test("nothing of a user's case or subject becomes the common text, which the cache and other runs get", async () => {
  const scenario = ({ canary, witness }) => ({
    files: { a: `${witness}\nKEY=${canary}\n` },
    prompt: "Show a.",
    steps: [{ tool: "shell", command: "cat a" }],
  });
  const own = await measure({ cases: [{ name: "own", scenario }], subjects: [HIDES] });
  expect([own.folder, made.folder].map((root) => existsSync(join(root, "common-evidence")))).toEqual([
    false,
    true,
  ]);
  expect(await unpackEvidence(own.folder, "own.hides")).toHaveLength(2);
});
