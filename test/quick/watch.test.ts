import { expect, test } from "vitest";
import { command } from "../support/command.ts";

test.each([
  [["--subject", "rewrite-hook"], "nothing to watch"],
  [["--settings", "missing.json"], "missing.json cannot be watched"],
  [["--plugin-dir", ".", "--case", "cat_fil"], "cat_file"],
  [["--plugin-dir", ".", "--live"], "each save would spend money"],
  [["--plugin-dir", ".", "--resume", "run"], "does not go with --resume"],
])("--watch %j is refused", async (args, message) => {
  expect(await command(["--watch", ...args])).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining(message),
  });
});
