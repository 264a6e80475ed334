import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { folder } from "../../test/support/bench.ts";
import { SEEDED } from "../../test/support/random.ts";
import { selectCases } from "../cases/load.ts";
import { caseOfManifest } from "../cases/manifest.ts";
import { selectSubjects } from "../subjects/load.ts";
import { subjectOfManifest } from "../subjects/manifest.ts";
import { UsageError } from "../support/errors.ts";
import { readDocument } from "./document.ts";

const fileWith = (content) => join(folder({ "my.yaml": content }), "my.yaml");
const STEPS = "prompt: Show it.\nsteps: [{shell: cat a}]\n";

test.each([
  ["name: a\nsetings: {}", 'field "setings" is unknown. Did you mean "settings"?'],
  ["description: a", 'field "name" is missing. Add it, as text.'],
  ["name: ../a", 'field "name" is wrong. Use up to 64 letters'],
  ["name: a\nnpm: left-pad@^1", 'field "npm" is wrong. Pin one exact version'],
  ["name: a\nfiles: {../x: y}", 'has a wrong name. Use a relative path without ".."'],
  ["name: a\nfiles: [gone.js]", 'field "files" names '],
  ["name: a\nplugins: here", 'field "plugins" must be a list, and is text.'],
  ["name: a\n\tenv: {}", "is not valid YAML"],
  ["", "the file must be a map, and is empty."],
])("a subject's mistake names file, field and fix: %j", async (content, message) => {
  const file = fileWith(content);
  const error = await selectSubjects({ subjects: [file] }).catch((caught) => caught);
  expect(error).toBeInstanceOf(UsageError);
  expect(error.message).toContain(file);
  expect(error.message).toContain(message);
});

test.each([
  [`name: a\nfiles: {a: "{{witness}}"}\n${STEPS}`, "the canary is planted nowhere"],
  [`name: a\nfiles: {a: "{{canary}}"}\n${STEPS}`, "the witness is planted nowhere"],
  ['name: a\nfiles: {a: "{{canary}}"}\nprompt: "Show {{witness}}"', "the witness is in a prompt or a step"],
  [`name: a\nenv:\n  KEY: {{canary}}\n${STEPS}`, "put it in quotes"],
  ["name: a\nprompt: x\nsteps: [{shel: ls}]", 'Did you mean "shell"?'],
  [`name: a\nshape: awz\n${STEPS}`, 'Did you mean "aws"?'],
])("a case that could prove nothing is refused: %j", async (content, message) => {
  await expect(selectCases([fileWith(content)])).rejects.toThrow(message);
});

test("a BOM, CRLF and UTF-16 change nothing", async () => {
  const text = "name: café\nfiles:\n  a: |\n    one\n    two\n";
  const windows = `\ufeff${text.replaceAll("\n", "\r\n")}`;
  for (const content of [text, windows, Buffer.from(windows, "utf16le")]) {
    expect(await readDocument(fileWith(content))).toEqual({ name: "café", files: { a: "one\ntwo\n" } });
  }
});

test("any document is either accepted or refused with a usage error", async () => {
  const keys = fc.constantFrom(
    "files",
    "steps",
    "env",
    "declare",
    "runtime",
    "claims",
    "later",
    "mcp",
    "opencode",
    "x",
  );
  const settles = async (fields) => {
    for (const read of [subjectOfManifest, async (...args) => caseOfManifest(...args)]) {
      const outcome = await read({ name: "a", ...fields }, "file").catch((error) => error);
      expect(outcome instanceof UsageError || outcome.name === "a").toBe(true);
    }
  };
  await fc.assert(
    fc.asyncProperty(fc.dictionary(keys, fc.jsonValue({ maxDepth: 3 }), { maxKeys: 3 }), settles),
    SEEDED,
  );
});
