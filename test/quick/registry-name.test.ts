// The package's name is not ours in the npm registry, so a command that looks it up there runs a stranger's code.
import { readdirSync, readFileSync } from "node:fs";
import { join, relative } from "node:path";
import { expect, test } from "vitest";
import { packageRoot } from "../../bench/support/locations.ts";

const NAME = "leak-bench";
/** Between two words of a command, also in a list of strings or across lines. */
const GAP = String.raw`(?:["',[\s]|\\\n)+`;
const RUNS = String.raw`(?:npx|pnpx|bunx|dlx|(?:npm|bun)${GAP}(?:exec|x))(?:${GAP}-[\w=-]*)*(?:${GAP}|=)`;
const INSTALLS = String.raw`(?:npm|pnpm|yarn|bun)(?: global| -[\w=-]+)*${GAP}(?:install|i|add|link)["', ]+(?:[\w@/.^=-]+["', ]+)*?`;
const FETCHES = new RegExp(String.raw`\b(?:${RUNS}|${INSTALLS})${NAME}(?![\w/-]|@(?:git|file))`, "g");

const UNTRACKED = ["node_modules", "dist", ".git", "reports"];

function filesIn(folder) {
  return readdirSync(folder, { withFileTypes: true })
    .filter(({ name }) => !UNTRACKED.includes(name))
    .flatMap((entry) => (entry.isDirectory() ? filesIn(join(folder, entry.name)) : join(folder, entry.name)));
}

test("no file gives a command that could fetch the package from the registry", () => {
  const found = filesIn(packageRoot).flatMap((file) =>
    (readFileSync(file, "utf8").match(FETCHES) ?? []).map(
      (text) => `${relative(packageRoot, file)}: ${text}`,
    ),
  );
  expect(found).toEqual([]);
});

test("the search tells such commands from safe ones", () => {
  const fetches = (start) => `${start}${NAME} audit`.match(FETCHES) !== null;
  const unsafe = [
    "npx ",
    "npx\n",
    "npx --no -- ",
    "npx --package=",
    '"npx", ["--yes", "',
    "npm exec -- ",
    "npm i -g ",
    "npm install --save-dev vitest ",
    "pnpm dlx ",
    "yarn global add ",
    "bunx ",
  ];
  const safe = [
    "",
    "node_modules/.bin/",
    "npm install ../",
    "npm uninstall --global ",
    "npm install --global .\n",
  ];
  expect([unsafe.filter((start) => !fetches(start)), safe.filter(fetches)]).toEqual([[], []]);
});
