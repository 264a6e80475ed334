import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { compareResults } from "../bench/compare/compare.ts";
import { commandOf } from "../bench/report/command.ts";
import { sourceOf } from "../bench/report/source.ts";
import { writeViews } from "../bench/report/write.ts";
import { CHROMIUM, launchChromium } from "../scripts/chromium.ts";
import { folder } from "./support/bench.ts";
import { has } from "./support/needs.ts";
import { cell, results, twin } from "./support/results.ts";

const MARKUP = '</script><img src="x" onerror="document.title=1"><!--\x1b[2K\u202e';
const story = {
  canary: "the-canary",
  otherCanaries: ["the-second"],
  witness: "the-witness",
  planted: [{ where: "config.env", text: `KEY=the-canary OTHER=the-second ${MARKUP}` }],
  timeline: [
    { kind: "prompt", title: "Prompt", text: "Show it." },
    { kind: "hook", title: MARKUP, text: "the hook's answer" },
  ],
};
const findings = [
  {
    surface: "wire",
    location: MARKUP,
    offset: 9,
    form: "whole",
    excerpt: { before: MARKUP, match: "the-canary", after: "" },
  },
];
const SMALL = results([
  cell("one", "bare", "leak wire"),
  cell("one", "filter", "clean"),
  cell("two", "bare", "leak wire", { family: MARKUP }),
  cell("two", "filter", "leak wire", {
    family: MARKUP,
    evidence: "cells/two",
    findings,
    reason: `Why: ${MARKUP}`,
    reproduce: ["--subject", "my filter.yaml"],
  }),
]);

describe.runIf(has("Chromium", CHROMIUM))("the HTML report", () => {
  let browser;
  beforeAll(async () => {
    browser = await launchChromium();
  });
  afterAll(() => browser.close());

  /** Opens a report, and fails the test if it throws or asks for anything but itself. */
  async function open(run, { comparison, colorScheme } = {}) {
    const path = folder({ "cells/two/story.json": story });
    await writeViews(sourceOf({ results: run, folder: path }), path, comparison && { comparison });
    const page = await browser.newPage({ colorScheme, offline: true });
    const url = pathToFileURL(join(path, "report.html")).href;
    const trouble = [];
    page
      .on("pageerror", (error) => trouble.push(error.message))
      .on("request", (request) => request.url() === url || trouble.push(request.url()));
    onTestFinished(() => expect(trouble).toEqual([]));
    await page.goto(url);
    return page;
  }

  test("opens on the scoreboard and a matrix that filters", async () => {
    const page = await open(SMALL);
    expect(await page.locator(".scores tbody tr").first().innerText()).toMatch(
      /^filter\s+-\s+-\s+-\s+-\s+1\/2/,
    );
    expect(await page.locator(".matrix button").allInnerTexts()).toEqual([
      "LEAK(w)",
      "clean",
      "LEAK(w)",
      "LEAK(w)",
    ]);
    await page.getByLabel("Verdict").selectOption("clean");
    expect(await page.locator(".matrix th[scope=row]").allInnerTexts()).toEqual(["one"]);
  });

  test("a cell's story opens and closes by keyboard, and its markup stays text", async () => {
    const page = await open(SMALL);
    await page.getByLabel("Surface").focus();
    for (const key of ["Tab", "ArrowDown", "ArrowRight", "Enter"]) await page.keyboard.press(key);
    const text = await page.getByRole("dialog").innerText();
    for (const part of [
      'Why: </script><img src="x"',
      "\\u{001B}[2K\\u{202E}",
      "Show it.",
      "the hook's answer",
      commandOf(["--subject", "my filter.yaml"]),
    ])
      expect(text).toContain(part);
    expect(await page.locator("mark").allInnerTexts()).toEqual(["the-canary", "the-second", "the-canary"]);
    expect([await page.locator("img").count(), await page.title()]).toEqual([0, "leak-bench report"]);
    await page.keyboard.press("Escape");
    expect(await page.locator(":focus").getAttribute("aria-label")).toBe("two, filter: LEAK(w)");
  });

  test("ranks by earned, and says why a stop earned nothing", async () => {
    const page = await open(
      results([
        cell("one", "bare", "leak wire", twin("clean")),
        cell("one", "wall", "blocked", twin("damaged")),
        cell("one", "proxy", "leak transcript", { ...twin("clean"), addedMs: [7] }),
      ]),
    );
    expect(await page.locator(".scores tbody tr").allInnerTexts()).toEqual(
      [/^proxy\s+1.00\s+0.00\s+1.00\s+7\s/, /^bare\s+0.00/, /^wall\s+0.00\s+0.00\s+0.00/].map((row) =>
        expect.stringMatching(row),
      ),
    );
    expect(await page.locator(".family td").allInnerTexts()).toEqual(["0/1", "0/1", "1/1"]);
    await page.getByRole("button", { name: "one, wall: blocked!" }).click();
    expect(await page.getByRole("dialog").innerText()).toMatch(/It earns nothing: .* its twin, was damaged/);
  });

  test("follows the light or dark setting", async () => {
    const background = async (colorScheme) =>
      (await open(SMALL, { colorScheme })).evaluate(() => getComputedStyle(document.body).backgroundColor);
    expect([await background("light"), await background("dark")]).toEqual([
      "rgb(255, 255, 255)",
      "rgb(15, 19, 24)",
    ]);
  });

  test("a comparison marks its changes in words", async () => {
    const before = results(
      SMALL.cells.map((each) =>
        each.subject === "filter" ? { ...each, verdict: "clean", surfaces: [] } : each,
      ),
    );
    const page = await open(SMALL, { comparison: compareResults(before, SMALL) });
    await page.getByLabel("Differences only").check();
    expect(await page.locator(".matrix button").allInnerTexts()).toEqual([
      "LEAK(w)",
      "≠ LEAK(w)\nregression: was clean",
    ]);
    await page.getByRole("button", { name: "two × filter: clean → LEAK(w)" }).click();
    expect(await page.getByRole("dialog").innerText()).toContain("Why:");
  });

  test("shows 5,000 cells", async () => {
    const page = await open(
      results(
        Array.from({ length: 5000 }, (_, at) =>
          cell(`case${Math.floor(at / 20)}`, `subject${at % 20}`, "leak wire"),
        ),
      ),
    );
    await page.locator(".matrix button").last().click();
    expect([
      await page.locator(".matrix button").count(),
      await page.locator("#story-title").innerText(),
    ]).toEqual([5000, "case249 × subject19"]);
  });
});
