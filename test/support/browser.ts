import { join } from "node:path";
import { pathToFileURL } from "node:url";
import axe from "axe-core";
import { expect, onTestFinished } from "vitest";
import { launchChromium } from "../../scripts/chromium.ts";

let launched: ReturnType<typeof launchChromium> | undefined;

/** A file that opens reports calls this when it ends. */
export async function closeBrowser() {
  await (await launched)?.close();
  launched = undefined;
}

/** Opens a report, and fails the test if it throws or asks for anything but itself. */
export async function openReport(folder, { hash = "", file = "report.html", ...options } = {}) {
  launched ??= launchChromium();
  const permissions = ["clipboard-read", "clipboard-write"];
  const page = await (await launched).newPage({ offline: true, permissions, ...options });
  const url = pathToFileURL(join(folder, file)).href;
  const trouble = [];
  page
    .on("pageerror", (error) => trouble.push(error.message))
    .on("request", (request) => request.url() === url || trouble.push(request.url()));
  onTestFinished(() => page.close().then(() => expect(trouble).toEqual([])));
  await page.goto(url + hash);
  return page;
}

/** The page as it stands passes the accessibility checker and fits, on a desk by day and on a phone by night. */
export async function expectUsable(page) {
  await page.evaluate(axe.source);
  await page.locator("details").evaluateAll((all) => all.map((each) => each.setAttribute("open", "")));
  for (const [width, colorScheme] of [
    [390, "dark"],
    [1280, "light"],
  ]) {
    await page.setViewportSize({ width, height: 800 });
    await page.emulateMedia({ colorScheme });
    const found = await page.evaluate(async () => {
      const { violations } = await window.axe.run({ resultTypes: ["violations"] });
      const tooWide = [...document.querySelectorAll("html, dialog")].filter(
        (box) => box.scrollWidth > box.clientWidth || box.getBoundingClientRect().right > innerWidth,
      );
      return [
        ...violations.map(({ id, nodes }) => `${id}: ${nodes[0].html} ${nodes[0].failureSummary}`),
        ...tooWide.map(({ tagName }) => `${tagName} is too wide`),
      ];
    });
    expect(found, `at ${width} px`).toEqual([]);
  }
}
