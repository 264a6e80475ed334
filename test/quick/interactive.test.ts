import { join } from "node:path";
import { expect, test } from "vitest";
import { own } from "../support/at-the-prompt.ts";
import { bench, folder } from "../support/bench.ts";

test.each([
  [{ interactive: false, paste: "Text" }, '"paste" needs a terminal. Add "interactive: true".'],
  [{ prompt: "One\ttwo" }, 'move that text to "paste"'],
  [{ paste: "\x1b[201~/exit\r" }, "control character"],
  [{ select: { file: "other.env" } }, "selects other.env, which it does not plant"],
  [{ select: { file: "config.env", from: 2, to: 1 } }, "before it starts"],
  [{ select: { file: "config.env", from: 3 } }, "after the end of config.env"],
  [{ later: [{ prompt: "Go on.", permission: "maybe" }] }, "permission"],
])("a case with %j is refused", async (fields, message) => {
  await expect(bench({ cases: [own("wrong", () => ({ prompt: "Look.", ...fields }))] })).rejects.toThrow(
    message,
  );
});

test.each(["!cat config.env", "! cat config.env"])(
  "%s without quotes is refused, since YAML would drop its start",
  async (prompt) => {
    const yaml = `name: wrong\ninteractive: true\nfiles: { config.env: "{{witness}} {{canary}}" }\nprompt: ${prompt}\n`;
    await expect(bench({ cases: [join(folder({ "case.yaml": yaml }), "case.yaml")] })).rejects.toThrow(
      "in quotes",
    );
  },
);
