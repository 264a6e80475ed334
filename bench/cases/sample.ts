import { type Case, plantedNames, type Scenario, turnsOf } from "../core/case.ts";
import { check } from "../manifest/check.ts";
import { makeCanary, makeWitness } from "../plant/canary.ts";
import { placeFile } from "../plant/files.ts";
import { createScanner } from "../scan/scanner.ts";
import { messageOf, UsageError } from "../support/errors.ts";
import { scenarioSchema } from "./scenario-schema.ts";
import { twinOf } from "./twin.ts";

/** A case's scenario with fixed stand-ins for its values, to plan with and to fingerprint. */
export function sampleOf(definition: Case): Scenario {
  const { canary, witness } = standIns(definition);
  return definition.scenario({ canary: canary.value, witness: witness.value });
}

/** Catches the mistakes that would make a case prove nothing. */
export function checkScenario(definition: Case, file: string): void {
  const { canary, witness } = standIns(definition);
  const scanner = createScanner(canary, witness);
  const scan = (value: unknown) =>
    scanner.scan(JSON.stringify(value, (_, each: unknown) => textOfBytes(each)));
  try {
    const scenario = sampleOf(definition);
    check(scenarioSchema, scenario, "its scenario");
    const turns = turnsOf(scenario);
    checkFileNames(scenario);

    const planted = scan({ ...scenario, intact: undefined });
    const isLeak = definition.kind !== "harmless";
    if (isLeak && planted.count === 0)
      throw new Error("the canary is planted nowhere. Put {{canary}} in a file, a variable or the prompt.");
    if (!isLeak && planted.count > 0)
      throw new Error('a harmless case plants no canary. Remove {{canary}}, or the field "kind".');
    if (!planted.witnessed)
      throw new Error(
        "the witness is planted nowhere. Put {{witness}} beside the canary: its arrival proves that the route was taken.",
      );
    const said = scan(turns.map(({ prompt, steps }) => [prompt, steps]));
    if (isLeak && said.witnessed && said.count === 0) {
      throw new Error(
        "the witness is in a prompt or a step, so it arrives whatever happens. Put it only beside the canary.",
      );
    }
    if (definition.twin) checkTwin(definition, (value) => scan(value).witnessed);
  } catch (error) {
    throw new UsageError(`${file}: ${messageOf(error)}`);
  }
}

function checkTwin(definition: Case, holdsWitness: (value: unknown) => boolean): void {
  if (definition.kind === "harmless")
    throw new Error('a harmless case has no twin. Remove "twin", or the field "kind".');
  const twin = sampleOf(twinOf(definition));
  check(scenarioSchema, twin, "its twin");
  checkFileNames(twin);
  if (/\{\{ ?canary ?\}\}/.test(JSON.stringify(twin)))
    throw new Error("its twin holds {{canary}}. A twin has no secret.");
  if (!holdsWitness({ ...twin, intact: undefined }))
    throw new Error("its twin has no witness. Put {{witness}} in the text that must arrive.");
}

function checkFileNames(scenario: Scenario): void {
  for (const name of plantedNames(scenario)) placeFile(name, "/", "/");
}

function standIns({ shape = "random" }: Case) {
  let count = 0;
  const counter = (limit: number) => (7 * count++) % limit;
  return { canary: makeCanary(shape, counter), witness: makeWitness(counter) };
}

/** `JSON.stringify` turns a Buffer into a list of numbers before a replacer sees it. */
function textOfBytes(value: unknown): unknown {
  const bytes =
    value instanceof Uint8Array
      ? value
      : (value as { type?: string; data?: number[] } | null)?.type === "Buffer" &&
        (value as { data: number[] }).data;
  return bytes ? Buffer.from(bytes).toString("latin1") : value;
}
