// What the checkout itself must keep to.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { expect, test } from "vitest";
import { packageRoot } from "../../bench/support/locations.ts";
import { which } from "../../bench/support/which.ts";
import { generatedFiles } from "../../scripts/generated.ts";
import { has } from "../support/needs.ts";

const actionlint = process.env.LEAK_BENCH_ACTIONLINT ?? which("actionlint");

test.runIf(has("actionlint", actionlint))("the example workflow passes actionlint", async () => {
  expect(
    await execa(actionlint, ["examples/github-workflow.yml"], { cwd: packageRoot, reject: false }),
  ).toMatchObject({ exitCode: 0, stdout: "" });
});

test("at most five source files outside agents/ and protocols/ name a vendor or an agent", () => {
  const naming = readdirSync(join(packageRoot, "bench"), { recursive: true })
    .filter((name) => /^(?!agents\/|protocols\/).*(?<!\.test)\.ts$/.test(name))
    .filter((name) =>
      /claude|anthropic|opencode|openai|codex|gemini/i.test(
        readFileSync(join(packageRoot, "bench", name), "utf8"),
      ),
    );
  expect(naming.length, naming.join()).toBeLessThanOrEqual(5);
});

test("the generated docs and schemas are current: npm run generate rewrites them", async () => {
  for (const [name, content] of Object.entries(await generatedFiles()))
    expect(readFileSync(join(packageRoot, name), "utf8"), name).toBe(content);
});
