import { readFileSync, rmSync, writeFileSync } from "node:fs";
import type { StandIns } from "../manifest/stand-ins.ts";
import { walk } from "../support/walk.ts";

/** Puts stand-ins in the place of all that was learnt. Returns the names of the files that changed. */
export function scrub(folder: string, standIns: StandIns): string[] {
  return [...walk(folder)].flatMap(({ name, path, stats }) => {
    const text = stats.isFile() ? readFileSync(path, "utf8") : "";
    const clean = standIns.replace(text);
    if (clean === text) return [];
    // Another length would corrupt a binary.
    if (text.includes("\0")) rmSync(path);
    else writeFileSync(path, clean);
    return name;
  });
}
