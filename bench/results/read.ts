import { existsSync } from "node:fs";
import { readFile, stat } from "node:fs/promises";
import { basename, dirname, join, resolve } from "node:path";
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
import { messageOf, UsageError } from "../support/errors.ts";
import { isObject, parseJson } from "../support/json.ts";
import { readSmallFile, STORY_FILE } from "./evidence/record.ts";
import { configOf, migrated } from "./migrate.ts";
import { OUTLINE_FILE } from "./outline.ts";

export const RESULTS_FILE = "results.json";

/** A run as it lies in its folder. */
export interface StoredRun {
  results: Results;
  /** The folder that its evidence paths are relative to. */
  folder: string;
}

/**
 * Reads a run from its folder or its `results.json`. If the run was killed, or that file is cut or gone, it reads the
 * cells' own results.
 */
export async function readRun(location: string): Promise<StoredRun> {
  const { results, folder } = await loadRun(location);
  return { results, folder };
}

export async function loadRun(location: string): Promise<StoredRun & { wasRebuilt: boolean }> {
  const path = resolve(location);
  const stats = await stat(path).catch(() => undefined);
  if (!stats && !(basename(path) === RESULTS_FILE && existsSync(join(dirname(path), OUTLINE_FILE))))
    throw new UsageError(`There is no run at ${path}. Name a report's folder, or its ${RESULTS_FILE}.`);
  const { document, file, isOutline } = await readRunDocument(
    stats?.isDirectory() ? join(path, RESULTS_FILE) : path,
  );
  if (
    isObject(document) &&
    typeof document.formatVersion === "number" &&
    document.formatVersion > FORMAT_VERSION
  ) {
    throw new UsageError(
      `${file} has format version ${document.formatVersion}, and this release reads up to ${FORMAT_VERSION}. Upgrade leak-bench.`,
    );
  }
  const results = migrated(check(resultsSchema, document, file));
  const folder = dirname(file);
  if (results.run.status !== "running" && !isOutline) return { results, folder, wasRebuilt: false };
  const cells: CellResult[] = [];
  for (const cell of results.cells) {
    const ended = cellSchema.safeParse(await readJson(cellFile(folder, cell.id))).data;
    // In a resumed run, the file can be from before the cell's case, subject or agent changed.
    const isCurrent = ended && (!cell.fingerprint || cell.fingerprint === ended.fingerprint);
    const command = cell.attempts > 0 ? cell : (ended ?? cell);
    cells.push(isCurrent ? { ...ended, config: configOf(command), reproduce: command.reproduce } : cell);
  }
  // The stored scores are from before these cells ended.
  const { scores: _, ...rest } = results;
  return { results: { ...rest, cells }, folder, wasRebuilt: isOutline };
}

/** What a run's file holds, or its outline if that file is cut or gone. */
export async function readRunDocument(
  file: string,
): Promise<{ document: unknown; file: string; isOutline: boolean }> {
  try {
    return { document: await readDocument(file), file, isOutline: false };
  } catch (error) {
    const outline = join(dirname(file), OUTLINE_FILE);
    const isThere = existsSync(file);
    const isOfRun = basename(file) === RESULTS_FILE && (isThere || existsSync(join(dirname(file), "cells")));
    const document = isOfRun && (await readJson(outline));
    if (document) return { document, file: outline, isOutline: true };
    if (!isThere) throw error;
    throw new UsageError(
      `${messageOf(error)}\nIf it was cut, it can be rebuilt only with its run's ${OUTLINE_FILE} beside it. Copy the whole folder, or repeat the run.`,
    );
  }
}

export function cellFile(folder: string, id: string): string {
  return join(folder, "cells", id, "result.json");
}

/** The story of a cell, if its evidence is still there. */
export function readStory(root: string, { evidence }: Pick<CellResult, "evidence">): Story | undefined {
  return storySchema.safeParse(parseJson(readSmallFile({ root, evidence }, STORY_FILE) ?? "")).data;
}

/** What reached the model in an attempt, if its evidence holds that. */
export function readSent(root: string, { evidence }: Pick<CellResult, "evidence">): Sent | undefined {
  return sentSchema.safeParse(parseJson(readSmallFile({ root, evidence }, SENT_FILE) ?? "")).data;
}

async function readJson(path: string): Promise<unknown> {
  return parseJson(await readFile(path, "utf8").catch(() => ""));
}
