import { chmodSync, mkdirSync, mkdtempSync, readdirSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { removeTree } from "./remove.ts";

test.each([3, 300])(
  "a folder of %i files goes though it is locked, and what it links to stays",
  async (files) => {
    const root = mkdtempSync(join(tmpdir(), "bench-test-"));
    onTestFinished(() => rmSync(root, { recursive: true }));
    const [kept, tree, inner] = ["kept", "tree", "tree/inner"].map((name) => join(root, name));
    for (const folder of [kept, tree, inner]) mkdirSync(folder);
    writeFileSync(join(kept, "file"), "");
    for (let at = 0; at < files; at++) writeFileSync(join(inner, String(at)), "");
    for (const folder of [root, inner]) symlinkSync(kept, join(folder, "link"));
    chmodSync(inner, 0o500);

    for (const name of ["tree", "link", "missing"]) await removeTree(join(root, name));
    expect(readdirSync(root, { recursive: true }).sort()).toEqual(["kept", "kept/file"]);
  },
);
