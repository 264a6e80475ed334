import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { seeded } from "../../test/support/random.ts";
import { SHAPES } from "../core/shapes.ts";
import { makeCanary, makeWitness } from "../plant/canary.ts";
import { BASE62 } from "../plant/draw.ts";
import { markerOf } from "../plant/marker.ts";
import { ScanResults } from "./scan-results.ts";
import { createScanner } from "./scanner.ts";
import { addScans, largerScan } from "./tally.ts";
import { scanUnpacking } from "./unpack.ts";

const random = seeded(3);
const witness = makeWitness(random);
const [first, second] = [makeCanary("random", random), makeCanary("random", random)];
const scanner = createScanner([first, second], witness);
const secretsIn = ({ matches }) => matches.map(({ secret }) => secret);
const sixes = ({ secret }) => secret.match(/.{6}/g);

test.each(SHAPES)("two %s secrets are told apart, side by side too", (shape) => {
  for (let round = 0; round < 5; round++) {
    const [one, other] = [makeCanary(shape, random), makeCanary(shape, random)];
    const both = createScanner([one, other], witness);
    expect(secretsIn(both.scan(one.value))).toEqual([1]);
    expect(secretsIn(both.scan(other.value))).toEqual([2]);
    for (const between of ["", "-"])
      expect(secretsIn(both.scan(one.value + between + other.value))).toEqual([1, 2]);
    expect(both.holds(other.value)).toBe(true);
  }
});

test("secrets that overlap are both found", () => {
  const overlapping = markerOf([{ secret: first.secret.slice(24) + second.secret.slice(8) }], BASE62);
  const scan = createScanner([first, overlapping], witness).scan(first.secret + second.secret.slice(8));
  expect(scan.matches).toMatchObject([
    { secret: 1, offset: 0, form: "whole" },
    { secret: 2, offset: 24, form: "whole" },
  ]);
});

test("a lone secret has no number", () => {
  expect(createScanner([first], witness).scan(first.value).matches[0]).not.toHaveProperty("secret");
});

test("pieces add up for each secret and never across them, in one text and over a surface", () => {
  const mixed = [...sixes(first).slice(0, 2), ...sixes(second).slice(3, 5)];
  for (const [parts, secrets] of [
    [mixed, []],
    [[...mixed, sixes(second)[0]], [2]],
  ]) {
    // With only spaces between them, two neighbouring pieces would be one run.
    expect(secretsIn(scanner.scan(parts.join(" and so on ".repeat(50))))).toEqual(secrets);
    const results = new ScanResults();
    for (const part of parts) results.add("egress", "request", scanner.scan(`part=${part}`));
    expect(secretsIn({ matches: results.findings })).toEqual(secrets);
  }
});

test.each([
  ["in pieces", (value) => value.toLowerCase()],
  ["packed", (value) => gzipSync(value.padEnd(200))],
  ["encoded twice", (value) => btoa(btoa(value))],
])("many copies of one secret do not hide another that is %s", async (_, hide) => {
  const chunks = [Buffer.from(`${first.value}\n`.repeat(100)), Buffer.from(hide(second.value))];
  const results = new ScanResults();
  results.add("disk", "log", await scanUnpacking(chunks, scanner.upTo(1), 1e6));
  expect(secretsIn({ matches: results.findings })).toEqual([1, 1, 1, 2]);
});

test("two scans add up secret by secret", () => {
  const sum = addScans(
    scanner.scan(`${second.value} ${witness.value}`),
    scanner.scan(`${first.value} ${second.value}`),
  );
  expect(sum).toMatchObject({ tallies: [{ count: 1 }, { count: 2 }], count: 3, witnessed: true });
});

test("the larger of two scans is taken secret by secret", () => {
  const larger = largerScan(
    scanner.scan(`${first.value} ${first.value}`),
    scanner.scan(`${first.value} ${second.value}`),
  );
  expect(larger.tallies).toMatchObject([{ count: 2 }, { count: 1 }]);
});
