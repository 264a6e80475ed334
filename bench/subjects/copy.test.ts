import { execFileSync } from "node:child_process";
import { readdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { folder } from "../../test/support/bench.ts";
import { copyTree } from "./copy.ts";

const loading = (path) => `console.log(require("${path}"))`;

test.each([
  [
    "in the same repository",
    "../shared/guard.cjs",
    { "mine/shared/guard.cjs": loading("./rule.cjs"), "mine/shared/rule.cjs": 'module.exports = "no"' },
  ],
  [
    "at another repository's root",
    "../../tool/guard.cjs",
    {
      "tool/.git/HEAD": "",
      "tool/guard.cjs": loading("./rules.json"),
      "tool/rules.json": '"no"',
      "tool/diary.md": "",
      "tool/.env": "",
    },
  ],
  [
    "in a package's bin",
    "../../tool/bin/guard.cjs",
    {
      "tool/package.json": "{}",
      "tool/bin/guard.cjs": loading("../lib/rule.cjs"),
      "tool/lib/rule.cjs": 'module.exports = "no"',
    },
  ],
])("a link to a script %s still runs in the copy, and brings nothing private", (_, script, files) => {
  const root = folder({ "mine/.git/HEAD": "", "mine/plugin/readme": "", ...files });
  symlinkSync(script, join(root, "mine/plugin/guard.cjs"));
  const copy = folder();
  copyTree(join(root, "mine/plugin"), copy, () => expect.unreachable());
  execFileSync("rm", ["-r", root]);
  expect(String(execFileSync(process.execPath, [join(copy, "guard.cjs")]))).toBe("no\n");
  expect(readdirSync(copy, { recursive: true }).join()).not.toMatch(/diary|\.env|HEAD/);
});
