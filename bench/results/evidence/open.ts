import { existsSync } from "node:fs";
import { join } from "node:path";
import type { CellResult } from "../../core/results.ts";
import { messageOf, UsageError } from "../../support/errors.ts";
import { namesIn, staysInside } from "../../support/paths.ts";
import { didYouMean } from "../../support/suggest.ts";
import { plural } from "../../support/text.ts";
import { readRun, type StoredRun } from "../read.ts";
import { evidenceOf } from "./plain.ts";
import { PACK_FILE, RECORD_FILE, readRecord } from "./record.ts";
import { unpack } from "./unpack.ts";

const MOST_LISTED = 10;

/**
 * Makes all of a cell's evidence plain text, and returns the folders of its attempts, the deciding one first. `cell` is
 * its id, or as much of the start of that as tells it from the others, such as `cat_file.bare`.
 */
export async function unpackEvidence(location: string, cell: string): Promise<string[]> {
  const stored = await readRun(location);
  const found = cellNamed(stored, cell);
  const { folder: root, results } = stored;
  if (results.run.shared)
    throw new UsageError(
      `${root} is a shared copy, which holds no evidence. Name the run that it was made from.`,
    );
  const deciding = evidenceOf(found).filter(staysInside);
  if (deciding.length === 0)
    throw new UsageError(`${found.id} has no evidence, since it did not run. ${found.reason}`);

  const earlier = attemptsOf(root, found.id);
  const all = [...new Set([...deciding, ...earlier])];
  const failures: string[] = [];
  for (const evidence of all)
    await open(root, evidence).catch((error: unknown) => failures.push(messageOf(error)));
  if (failures.length > 0)
    throw new UsageError(
      `Not all evidence of ${found.id} could be unpacked: ${[...new Set(failures)].join("; ")}. It needs the run's whole folder, in a place that you can write to.`,
    );
  return all.map((evidence) => join(root, evidence));
}

async function open(root: string, evidence: string): Promise<void> {
  const [record, folder] = [readRecord({ root, evidence }), join(root, evidence)];
  if (record) return unpack({ root, evidence }, record);
  if (!existsSync(folder)) throw new Error(`${folder} is missing`);
  if (existsSync(join(folder, PACK_FILE)))
    throw new Error(`${join(folder, RECORD_FILE)} is missing or damaged`);
}

/** All that were made of a cell, also those that another followed. */
function attemptsOf(root: string, id: string): string[] {
  return namesIn(join(root, "cells", id))
    .filter((name) => /^(twin-)?\d+$/.test(name))
    .map((name) => `cells/${id}/${name}`);
}

function cellNamed({ results: { cells }, folder }: StoredRun, name: string): CellResult {
  const fitting = cells.filter(
    (cell) => `${cell.id}.`.startsWith(`${name}.`) || `${cell.case}.${cell.subject}` === name,
  );
  const [only, another] = fitting;
  if (only && !another) return only;
  if (!only)
    throw new UsageError(
      `${folder} has no cell "${name}". ${didYouMean(
        name,
        cells.map(({ id }) => id),
      )}`,
    );
  const lines = fitting
    .slice(0, MOST_LISTED)
    .map(
      ({ id, agent, agentVersion, model, shape, seed }) =>
        `  ${id}  ${agent} ${agentVersion}, ${model}, ${shape} shape${seed === undefined ? "" : `, seed ${seed}`}`,
    );
  const more = fitting.length > MOST_LISTED ? [`  and ${fitting.length - MOST_LISTED} more`] : [];
  throw new UsageError(
    [`"${name}" fits ${plural(fitting.length, "cell")}. Give the id of one:`, ...lines, ...more].join("\n"),
  );
}
