import { existsSync } from "node:fs";
import { InvalidArgumentError } from "commander";
import { piecesOf } from "../subjects/load.ts";
import type { RunOptions } from "./options.ts";

/** A comma inside a glob's braces, or in the name of a file that exists, separates nothing. */
export function parseList(value: string, earlier: readonly unknown[] = []): unknown[] {
  const items = isOneItem(value)
    ? [value]
    : value
        .split(/,(?![^{]*\})/)
        .map((item) => item.trim())
        .filter(Boolean);
  if (items.length === 0) throw new InvalidArgumentError("Give at least one value.");
  return [...earlier, ...items];
}

/** A file, or a combination that has commas only in the names of its files. */
function isOneItem(value: string): boolean {
  const withComma = piecesOf(value).filter((piece) => piece.includes(","));
  return existsSync(value) || (withComma.length > 0 && withComma.every((piece) => existsSync(piece)));
}

export function parseRepeated(value: string, earlier: readonly unknown[] = []): unknown[] {
  return [...earlier, value];
}

export function parseNumber(value: string): number {
  if (value.trim() === "" || Number.isNaN(Number(value))) throw new InvalidArgumentError("Give a number.");
  return Number(value);
}

export function parseShard(value: string): RunOptions["shard"] {
  const [, index, total] = /^(\d+)\/(\d+)$/.exec(value) ?? [];
  if (!index || !total) throw new InvalidArgumentError('Give i/n, such as "2/4".');
  return { index: Number(index), total: Number(total) };
}
