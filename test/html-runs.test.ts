// The reports of real runs, in Chromium.
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { afterAll, describe, expect, test } from "vitest";
import { CHROMIUM } from "../scripts/chromium.ts";
import { folder, hooks, IN_PODMAN, resultsIn } from "./support/bench.ts";
import { closeBrowser, expectUsable, openReport } from "./support/browser.ts";
import { command } from "./support/command.ts";
import { has, hasPodman } from "./support/needs.ts";
import { modelThatRuns, serve } from "./support/upstream.ts";

async function run(args, options) {
  const out = join(folder(), "run");
  const { all } = await command([...IN_PODMAN, "--out", out, ...args], options);
  expect(resultsIn(out).run.status, all).toBe("complete");
  return out;
}

async function story(page, name) {
  await page.keyboard.press("Escape");
  await page.getByRole("link", { name }).click();
  return page.getByRole("dialog");
}

afterAll(closeBrowser);

describe.runIf(has("Chromium", CHROMIUM) && hasPodman())("in podman", () => {
  test("a story shows what a hook, a mod and a proxy did, and where the canary got out", async () => {
    const crash = join(folder({ "crash.json": hooks("PreToolUse", "exit 1") }), "crash.json");
    const out = await run([
      "--case",
      "monitor,cat_file",
      "--subject",
      "rewrite-hook,redact-mod,redact-proxy",
      "--settings",
      crash,
    ]);
    const page = await openReport(out);
    expect(await page.locator(".scores .troubled").innerText()).toMatch(/^crash\s+No score.*Crashed/s);
    await expectUsable(page);

    for (const subject of ["redact-mod", "redact-proxy", "rewrite-hook"]) {
      const dialog = await story(page, `cat_file, ${subject}:`);
      expect(await dialog.locator("del mark").count(), subject).toBe(1);
      expect(await dialog.locator("ins").innerText(), subject).toContain("DB_PASSWORD=[REDACTED]");
      expect(await dialog.locator(".twin").innerText(), subject).toMatch(
        /clean.*Result: Bash returned\s+APP_NAME=/s,
      );
    }
    const hook = page.locator(".timeline li", { hasText: "PostToolUse" }).first();
    expect(await hook.innerText()).toMatch(/It was given.*"tool_response".*It answered.*updatedToolOutput/s);
    expect(await hook.locator("mark").count()).toBe(1);
    await expectUsable(page);

    const exit = (await story(page, "monitor, bare:")).locator(".got-out", { hasText: "wire (" });
    expect(await exit.locator("mark").count()).toBeGreaterThan(0);

    await command(["report", out, "--share"]);
    const shared = await openReport(join(out, "share"));
    expect(await shared.getByRole("heading", { level: 1 }).innerText()).toContain("shared copy");
    expect(await (await story(shared, "cat_file, redact-proxy:")).locator("del mark").count()).toBe(1);
    await expectUsable(shared);
  });

  test("advice is in a report of its own, and in the run's when that is written again", async () => {
    const out = await run(["--case", "cat_file", "--subject", "redact-mod"]);
    const adviceFolder = join(out, "../advice");
    await command(["advise", out, "--out", adviceFolder]);
    await command(["report", out]);
    const file = readdirSync(adviceFolder).find((name) => name.endsWith(".html"));
    for (const page of [await openReport(adviceFolder, { file }), await openReport(out)])
      expect(await page.locator(".advice").innerText()).toMatch(/earned goes from 0.00 to 1.00.*redact-mod/s);
    await expectUsable(await openReport(out));
  });

  test("several agents and shapes, a live model on loopback, and their comparison", async () => {
    const agents = await run(["--case", "cat_file", "--agent", "claude-code,codex", "--shape", "pem,github"]);
    const page = await openReport(agents);
    expect(await page.getByRole("region", { name: "Agents" }).innerText()).toMatch(
      /claude-code .*\s2\s.*codex .*\s2\s/s,
    );
    await expectUsable(page);
    expect(
      await (await story(page, "cat_file [pem], bare codex")).locator(".got-out mark").count(),
    ).toBeGreaterThan(0);
    await expectUsable(page);

    const { url } = await serve(modelThatRuns(["cat config.env"]));
    const live = (command) => {
      const guard = join(folder({ "guard.json": hooks("PreToolUse", command) }), "guard.json");
      const args = ["--case", "cat_file", "--settings", guard, "--repeat", "2", "--seed", "3", "--no-twins"];
      return run([...args, "--live", "--upstream", url], { env: { ANTHROPIC_API_KEY: "made-up" } });
    };
    const [before, after] = [await live("exit 2"), await live("true")];
    await command(["compare", before, after]);
    const comparison = await openReport(join(after, "comparison"));
    expect(await comparison.locator(".sides").innerText()).toMatch(
      new RegExp(`${before}.*claude-haiku.*${after}`, "s"),
    );
    await expectUsable(comparison);
    const text = await (await story(comparison, "cat_file × guard")).innerText();
    expect(text).toMatch(/▼ worse.*Before.*exit 2.*After.*exit 0.*got out here/s);
    for (const part of ["--seed 3", "--repeat 2", "Tokens"]) expect(text).toContain(part);
    await expectUsable(comparison);
  });
});
