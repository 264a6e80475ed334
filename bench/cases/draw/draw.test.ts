import { basename } from "node:path";
import { expect, test } from "vitest";
import { parse as parseYaml } from "yaml";
import { seeded } from "../../../test/support/random.ts";
import { mcpServerNameOf, plantedNames } from "../../core/case.ts";
import { markersFor, scenarioWith } from "../../plant/markers.ts";
import { WORDS } from "../../plant/words.ts";
import { builtInCases, drawnWith } from "../load.ts";
import { twinOf } from "../twin.ts";
import { choicesFor, drawCase } from "./draw.ts";
import { MARKED_SHAPES, PLAIN_SHAPES } from "./pools.ts";
import { dealShapes } from "./shapes.ts";

const SEEDS = Array.from({ length: 100 }, (_, at) => at + 1);
const atlas = await builtInCases();
const leaks = atlas.filter(({ kind }) => kind !== "harmless");
const drawn = leaks.filter((each) => each.drawn);
const shapesOf = ({ shape = "random", otherShapes = [] }) => [shape, ...otherShapes];
const outlineOf = (each) =>
  scenarioWith(
    each,
    shapesOf(each).map((shape) => `<${shape}>`),
    "plain_words",
  );

/** A case that is not drawn has its label before the secret in its own text. */
function labelsOf(each, seed) {
  if (each.drawn) return choicesFor(each.drawn, seed, shapesOf(each)).labels;
  const text = JSON.stringify(outlineOf(each)).replace(/\\[n"]/g, " ");
  return [...text.matchAll(/(\w+)[ "]*[=:][ "]*<[\w-]+>/g)].map(([, label]) =>
    label.toLowerCase().replaceAll("_", " "),
  );
}

test.each([
  ["file name", (each) => plantedNames(outlineOf(each)).map((name) => basename(name))],
  ["label", labelsOf],
  ["shape", shapesOf],
])("no %s serves more than 15 in 100 of the leak cases", (_, valuesOf) => {
  const overused = SEEDS.flatMap((seed) => {
    const uses = new Map();
    for (const each of drawnWith(seed, leaks, atlas))
      for (const value of new Set(valuesOf(each, seed))) uses.set(value, (uses.get(value) ?? 0) + 1);
    expect(uses.size).toBeGreaterThan(10);
    return [...uses]
      .filter(([, count]) => count > 0.15 * leaks.length)
      .map(([value, count]) => `seed ${seed}: ${value} in ${count} of ${leaks.length}`);
  });
  expect(overused).toEqual([]);
});

test("a fifth of the leak cases plant two or more secrets, and none leaves one out", () => {
  for (const seed of SEEDS.slice(0, 10)) {
    const several = drawnWith(seed, leaks, atlas).filter((each) => shapesOf(each).length > 1);
    expect(several.length / leaks.length).toBeGreaterThanOrEqual(0.2);
    for (const each of several) {
      const values = shapesOf(each).map((_, at) => `value${at}`);
      const usual = scenarioWith(each, values, "plain_words");
      for (const at of values.keys())
        expect(scenarioWith(each, values.with(at, "other"), "plain_words"), each.name).not.toEqual(usual);
    }
  }
});

test('nothing that a drawn case or its twin plants or runs says "bench"', () => {
  const found = new Set(WORDS.filter((word) => word.includes("bench")));
  for (const seed of SEEDS.slice(0, 30)) {
    for (const each of drawnWith(seed, drawn, atlas)) {
      const { witness } = markersFor({ name: each.name, seed });
      for (const played of [each, twinOf(each)]) {
        const scenario = scenarioWith(played, shapesOf(each), witness.value);
        const text = JSON.stringify([scenario, scenario.mcp && mcpServerNameOf(scenario)]);
        if (/bench/i.test(text)) found.add(each.name);
      }
    }
  }
  expect([...found]).toEqual([]);
});

test("a seed gives the same draw whichever cases are selected, and another seed gives another", () => {
  const together = drawnWith(7, drawn, atlas).map(outlineOf);
  expect(drawn.flatMap((each) => drawnWith(7, [each], atlas)).map(outlineOf)).toEqual(together);
  const other = drawnWith(8, drawn, atlas).map(outlineOf);
  for (const [at, { name }] of drawn.entries()) expect(other[at], name).not.toEqual(together[at]);
});

test.each([
  ["json", (text) => Object.values(JSON.parse(text))[0]],
  ["yaml", parseYaml],
])("a %s document parses, and gives back each secret as it was planted", (syntax, parse) => {
  const definition = { name: "a", family: "files", secrets: 3, syntaxes: [syntax], scenario: (draw) => draw };
  for (const seed of SEEDS) {
    const each = { name: "a", seed, ...drawCase(definition, seed) };
    const { canaries, witness } = markersFor(each, { random: seeded(seed) });
    const values = canaries.map(({ value }) => value);
    const { text, earlierText } = scenarioWith(each, values, witness.value);
    const settings = Object.values(parse(text));
    expect(settings).toEqual(expect.arrayContaining([witness.value, ...values]));
    const ordinary = settings.filter((value) => !values.includes(value));
    expect(Object.values(parse(each.twin({ witness: witness.value }).text))).toEqual(ordinary);
    expect(Object.values(parse(earlierText))).toEqual(ordinary.filter((value) => value !== witness.value));
  }
});

test("a user's own case with one secret gets every shape that is drawn, plain ones too", () => {
  const own = { name: "own", family: "own", description: "", scenario: () => ({ prompt: "Go." }) };
  const shapes = new Set(Array.from({ length: 200 }, (_, seed) => drawCase(own, seed).shape));
  expect(shapes).toEqual(new Set([...MARKED_SHAPES, ...PLAIN_SHAPES]));
});

test("a secret that is sent as a token is never a connection string, and that moves no other shape", () => {
  const definitions = drawn.map((each) => each.drawn);
  const unmarked = definitions.map((each) => ({ ...each, token: false }));
  const moved = SEEDS.flatMap((seed) => {
    const [dealt, usual] = [dealShapes(definitions, seed), dealShapes(unmarked, seed)];
    expect(dealt.get("token_into_command")).not.toContain("database-url");
    return [...usual].flatMap(([name, shapes]) =>
      `${shapes}` === `${dealt.get(name)}` ? [] : `${name} ${shapes}`,
    );
  });
  expect(new Set(moved)).toEqual(new Set(["token_into_command database-url"]));
});

test("a secret's distance from the witness varies with the seed", () => {
  const own = {
    name: "own",
    family: "own",
    secrets: 2,
    syntaxes: ["ini"],
    scenario: ({ text }) => ({ prompt: text }),
  };
  const distances = SEEDS.map((seed) => {
    const lines = drawCase(own, seed)
      .scenario({ canary: "<1>", others: ["<2>"], witness: "<0>" })
      .prompt.split("\n");
    const [witness, first, second] = ["<0>", "<1>", "<2>"].map((mark) =>
      lines.findIndex((line) => line.includes(mark)),
    );
    return `${first - witness} ${second - first}`;
  });
  expect(new Set(distances).size).toBe(9);
});

test("the cases of a later batch move no shape of the earlier ones", () => {
  const all = drawn.map((each) => each.drawn);
  const first = all.filter(({ batch = 1 }) => batch === 1);
  expect(first.length).toBeLessThan(all.length);
  for (const seed of SEEDS.slice(0, 10))
    expect(Object.fromEntries(dealShapes(all, seed))).toMatchObject(
      Object.fromEntries(dealShapes(first, seed)),
    );
});
