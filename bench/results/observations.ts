import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { say } from "../core/catalogue.ts";
import { failedFor } from "../core/codes.ts";
import { OBSERVATION_VERSION, type Observation, observationSchema } from "../core/observation.ts";
import type { VerdictSource } from "../core/results.ts";
import { messageOf, UsageError } from "../support/errors.ts";
import { amountOf, dig, parseJson } from "../support/json.ts";
import { OBSERVATION_FILE, readSmallFile } from "./evidence/record.ts";
import { fromFormat2 } from "./format-2.ts";

/** `folder` is an attempt's evidence folder. */
export function writeObservation(folder: string, observation: Observation): Promise<void> {
  return writeFile(join(folder, OBSERVATION_FILE), JSON.stringify(observation), { mode: 0o600 });
}

/** Reads the observation in one of a run's evidence folders. The error says what is wrong with it. */
function readObservation(runFolder: string, evidence: string): Observation {
  const name = join(evidence, OBSERVATION_FILE);
  const text = readSmallFile({ root: runFolder, evidence }, OBSERVATION_FILE);
  if (text === undefined) throw new Error(`${name} is missing`);
  const document = parseJson(text);
  const version = amountOf(dig(document, "observationVersion"));
  if (version > OBSERVATION_VERSION)
    throw new UsageError(`${join(runFolder, name)} was written by a later release. Upgrade leak-bench.`);
  if (version === 1)
    throw new UsageError(
      `${runFolder} is too old to be judged again: its observations are in format 1, which lacks what the judge needs. Run its cells again; "run.args" in its results.json has the arguments.`,
    );
  const seen = observationIn(document);
  if (!seen) throw new Error(`${name} is damaged`);
  return seen;
}

/** A stored observation in today's format, if it is whole. */
export function observationIn(document: unknown): Observation | undefined {
  const isFormat2 = dig(document, "observationVersion") === 2;
  return observationSchema.safeParse(isFormat2 ? fromFormat2(document) : document).data;
}

/** An attempt of a stored run, for the judge. If its observation is lost, its source says so. */
export function storedAttempt(
  runFolder: string,
  source: VerdictSource,
): { source: VerdictSource; seen?: Observation } {
  if (source.failure !== undefined) return { source };
  try {
    return { source, seen: readObservation(runFolder, source.evidence) };
  } catch (error) {
    if (error instanceof UsageError) throw error;
    return { source: { ...source, ...failedFor(say("observation-lost", { error: messageOf(error) })) } };
  }
}
