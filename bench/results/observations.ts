import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { OBSERVATION_VERSION, type Observation, observationSchema } from "../core/observation.ts";
import { codeOf, UsageError } from "../support/errors.ts";
import { amountOf, dig, parseJson } from "../support/json.ts";
import { staysInside } from "../support/paths.ts";

const OBSERVATION_FILE = "observation.json";

/** `folder` is an attempt's evidence folder. */
export function writeObservation(folder: string, observation: Observation): Promise<void> {
  return writeFile(join(folder, OBSERVATION_FILE), JSON.stringify(observation), { mode: 0o600 });
}

/** Reads the observation in one of a run's evidence folders. The error says what is wrong with it. */
export async function readObservation(runFolder: string, evidence: string): Promise<Observation> {
  const name = join(evidence, OBSERVATION_FILE);
  if (!staysInside(name)) throw new Error(`${name} lies outside the run`);
  const document = parseJson(
    await readFile(join(runFolder, name), "utf8").catch((error: unknown) => {
      throw new Error(
        `${name} ${codeOf(error) === "ENOENT" ? "is missing" : `cannot be read (${codeOf(error)})`}`,
      );
    }),
  );
  if (amountOf(dig(document, "observationVersion")) > OBSERVATION_VERSION)
    throw new UsageError(`${join(runFolder, name)} was written by a later release. Upgrade leak-bench.`);
  const { data } = observationSchema.safeParse(document);
  if (!data) throw new Error(`${name} is damaged`);
  return data;
}
