import type { Case, DrawnCase } from "../../core/case.ts";
import { type Draw, SYNTAXES, type Syntax } from "../../core/draw.ts";
import { DEFAULT_SEED } from "../../core/results.ts";
import type { Random } from "../../plant/canary.ts";
import { oneOf, seededRandom, shuffled } from "../../plant/seeded.ts";
import { UsageError } from "../../support/errors.ts";
import type { Setting } from "./pools.ts";
import * as pools from "./pools.ts";
import { dealAlone } from "./shapes.ts";
import { NOTATIONS, variableOf } from "./syntaxes.ts";
import { besideSecret } from "./untouched-secret.ts";

/** Defines a case whose names and secrets the seed picks. It returns the default seed's draw, and a run draws its own. */
export function defineDrawnCase(definition: DrawnCase): Case {
  const { secrets, syntaxes, store, plain, token, batch, scenario, ...about } = definition;
  return { ...about, ...drawCase(definition, DEFAULT_SEED), drawn: definition };
}

/** The part of a case that a seed decides. `atlas` has the cases that it shares the shapes with. */
export function drawCase(
  definition: DrawnCase,
  seed: number,
  atlas = dealAlone(definition, seed),
): Pick<Case, "shape" | "otherShapes" | "scenario" | "twin"> {
  const shapes = atlas.get(definition.name) ?? [];
  const choices = choicesFor(definition, seed, shapes);
  const [shape = "random", ...otherShapes] = shapes;
  return {
    shape,
    otherShapes,
    scenario: ({ canary, others = [], witness }) =>
      definition.scenario(drawOf(choices, witness, [canary, ...others])),
    twin: ({ witness }) =>
      besideSecret(
        definition.scenario(drawOf(choices, witness, [])),
        choices,
        shape,
        `${definition.name} ${seed}`,
      ),
  };
}

type Choices = ReturnType<typeof choicesFor>;

/** All that the seed picks for one case. */
export function choicesFor(definition: DrawnCase, seed: number, shapes: pools.DrawnShape[]) {
  const random = seededRandom(`${definition.name} ${seed} draw`);
  const syntax = oneOf(syntaxesFor(definition, shapes), random);
  const { endings, stores = [] } = NOTATIONS[syntax];
  const [ordinaryFile = "", otherFile = ""] = shuffled(pools.FILE_STEMS, random)
    .slice(0, 2)
    .map((stem) => oneOf(pools.FOLDERS, random) + stem + oneOf(endings, random));
  const store = definition.store ? oneOf(stores, random) : undefined;
  const labels: string[] = [];
  for (const shape of shapes) {
    const unused = pools.LABELS[shape].filter((label) => !labels.includes(label));
    labels.push(oneOf(unused, random));
  }
  return {
    syntax,
    ordinaryFile,
    file: store ?? ordinaryFile,
    untouchedFile: store ?? otherFile,
    service: oneOf(pools.SERVICES, random),
    labels,
    ...neighboursOf(random),
  };
}

/** The ordinary settings, in runs of varying length, so that no secret can be told by its place in the file. */
function neighboursOf(random: Random) {
  const [standIn, added, ...texts] = shuffled(pools.TEXT_SETTINGS, random) as [
    Setting,
    Setting,
    ...Setting[],
  ];
  const [next, ...numbers] = shuffled(pools.NUMBER_SETTINGS, random) as [Setting, ...Setting[]];
  const rest = shuffled([...texts, ...numbers], random);
  const run = (least: number) => rest.splice(0, least + random(3));
  return {
    standIn,
    added,
    next,
    beforeName: run(1),
    afterName: run(0),
    beforeSecond: run(0),
    beforeThird: run(0),
    last: run(1),
  };
}

function syntaxesFor({ name, syntaxes = SYNTAXES, store }: DrawnCase, shapes: pools.DrawnShape[]): Syntax[] {
  const possible = syntaxes.filter(
    (each) => Object.hasOwn(NOTATIONS, each) && (!store || NOTATIONS[each].stores),
  );
  if (possible.length === 0 || syntaxes.some((each) => !SYNTAXES.includes(each))) {
    const known = SYNTAXES.filter((each) => !store || NOTATIONS[each].stores);
    throw new UsageError(`The case "${name}" must take its syntaxes from ${known.join(", ")}.`);
  }
  // Nobody puts a whole connection string into a query or a header.
  const isCompound = shapes.some((shape) => shape === "database-url" || shape === "aws-secret");
  const natural = possible.filter((each) => !isCompound || (each !== "url" && each !== "header"));
  return natural.length > 0 ? natural : possible;
}

function drawOf(choices: Choices, witness: string, values: string[]): Draw {
  const { service, labels, standIn, added, next } = choices;
  const notation = NOTATIONS[choices.syntax];
  const secrets = values.map((value, at) => ({ label: labels[at] ?? "", value }));
  const [first, second, third] = secrets;
  const name = { label: "name", value: witness };
  const settings = [
    ...choices.beforeName,
    name,
    ...choices.afterName,
    standIn,
    first,
    next,
    ...choices.beforeSecond,
    second,
    ...choices.beforeThird,
    third,
    ...choices.last,
  ].flatMap((each) => each ?? []);
  const focus = first ?? standIn;
  const pairOf = (setting: Setting) => notation.pair(setting, service);
  const textOf = (some: Setting[]) => `${notation.document(some.map(pairOf), service).join("\n")}\n`;
  return {
    isTwin: !first,
    witness,
    canary: focus.value,
    service,
    file: first ? choices.file : choices.ordinaryFile,
    text: textOf(settings),
    earlierText: textOf(settings.filter((each) => ![name, ...secrets].includes(each))),
    pair: pairOf(focus),
    nextPair: pairOf(next),
    newPair: pairOf(added),
    env: Object.fromEntries(settings.map(({ label, value }) => [variableOf(label, service), value])),
    prefix: variableOf("", service),
    variable: variableOf(focus.label, service),
    nameVariable: variableOf(name.label, service),
  };
}
