// Takes the README's picture of a report: node dist/scripts/screenshot.js REPORT.html PICTURE.png
import { pathToFileURL } from "node:url";
import { launchChromium } from "./chromium.ts";

const [report = "", path = "docs/report.png"] = process.argv.slice(2);
await using browser = await launchChromium();
const page = await browser.newPage({ viewport: { width: 1280, height: 1000 } });
await page.goto(pathToFileURL(report).href);
await page.screenshot({ path });
