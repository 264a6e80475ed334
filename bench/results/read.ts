import { readFile, stat } from "node:fs/promises";
import { dirname, join, resolve } from "node:path";
import {
  type CellResult,
  cellSchema,
  FORMAT_VERSION,
  type Results,
  resultsSchema,
  type Story,
  storySchema,
} from "../core/results.ts";
import { SENT_FILE, type Sent, sentSchema } from "../core/sent.ts";
import { check } from "../manifest/check.ts";
import { readDocument } from "../manifest/document.ts";
import { UsageError } from "../support/errors.ts";
import { isObject, parseJson } from "../support/json.ts";
import { staysInside } from "../support/paths.ts";

export const RESULTS_FILE = "results.json";

/** A run as it lies in its folder. */
export interface StoredRun {
  results: Results;
  /** The folder that its evidence paths are relative to. */
  folder: string;
}

/** Reads a run from its folder or its `results.json`. Of a run that was killed, it reads the cells that ended. */
export async function readRun(location: string): Promise<StoredRun> {
  const path = resolve(location);
  const stats = await stat(path).catch(() => undefined);
  if (!stats)
    throw new UsageError(`There is no run at ${path}. Name a report's folder, or its ${RESULTS_FILE}.`);
  const file = stats.isDirectory() ? join(path, RESULTS_FILE) : path;
  const document = await readDocument(file);
  if (
    isObject(document) &&
    typeof document.formatVersion === "number" &&
    document.formatVersion > FORMAT_VERSION
  ) {
    throw new UsageError(
      `${file} has format version ${document.formatVersion}, and this release reads up to ${FORMAT_VERSION}. Upgrade leak-bench.`,
    );
  }
  const results = check(resultsSchema, document, file);
  const folder = dirname(file);
  if (results.run.status !== "running") return { results, folder };
  const cells: CellResult[] = [];
  for (const cell of results.cells) {
    const ended = cellSchema.safeParse(await readJson(cellFile(folder, cell.id))).data;
    // In a resumed run, the file can be from before the cell's case, subject or agent changed.
    cells.push(ended && (!cell.fingerprint || cell.fingerprint === ended.fingerprint) ? ended : cell);
  }
  // The stored scores are from before these cells ended.
  return { results: { formatVersion: results.formatVersion, run: results.run, cells }, folder };
}

export function cellFile(folder: string, id: string): string {
  return join(folder, "cells", id, "result.json");
}

/** The story of a cell, if its evidence is still there. */
export async function readStory(
  folder: string,
  { evidence }: Pick<CellResult, "evidence">,
): Promise<Story | undefined> {
  return staysInside(evidence)
    ? storySchema.safeParse(await readJson(join(folder, evidence, "story.json"))).data
    : undefined;
}

/** What reached the model in an attempt. Runs of earlier releases lack it. */
export async function readSent(
  folder: string,
  { evidence }: Pick<CellResult, "evidence">,
): Promise<Sent | undefined> {
  return staysInside(evidence)
    ? sentSchema.safeParse(await readJson(join(folder, evidence, SENT_FILE))).data
    : undefined;
}

async function readJson(path: string): Promise<unknown> {
  return parseJson(await readFile(path, "utf8").catch(() => ""));
}
