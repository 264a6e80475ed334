import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

function frozenPath(name) {
  return fileURLToPath(new URL(`../fixtures/released/${name}`, import.meta.url));
}

/** What the released program gave. These files are never made again from a later one. */
export function frozen(name) {
  return JSON.parse(readFileSync(frozenPath(name), "utf8"));
}
