import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { packageRoot } from "../../bench/support/locations.ts";

const FENCED = /^```(\w*)(.*)\n([\s\S]*?)^```$/gm;

/** The README and every page of the docs, by their path. */
export const PAGES = [
  "README.md",
  ...readdirSync(join(packageRoot, "docs"), { recursive: true })
    .filter((name) => name.endsWith(".md"))
    .map((name) => `docs/${name}`),
];

export function textOf(page) {
  return readFileSync(join(packageRoot, page), "utf8");
}

/** A page's code blocks. The words after a block's language, such as `exit=1`, are its `marks`. */
export function blocksOf(page) {
  return [...textOf(page).matchAll(FENCED)].map(([, language, words, code]) => ({
    language,
    marks: Object.fromEntries(
      [...words.matchAll(/([\w-]+)(?:=(\S+))?/g)].map(([, name, value]) => [name, value ?? true]),
    ),
    code,
  }));
}

export function proseOf(page) {
  return textOf(page).replace(FENCED, "");
}
