import { writeFileSync } from "node:fs";
import { copyFile, mkdir } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import { turnsOf } from "../core/case.ts";
import { type FileContent, isLink } from "../core/files.ts";
import type { Story } from "../core/results.ts";
import type { Trace } from "../core/trace.ts";
import { readInCell } from "../plant/live-files.ts";
import { walk } from "../scan/walk.ts";
import { LIMITS } from "../support/limits.ts";
import { shorten } from "../support/text.ts";
import type { PlantedCell } from "./plant-cell.ts";

const STORY_TEXT = 1200;
const STORY_ENTRIES = 60;

/** Stores what the recorder, the capture and the disk scan have not: settings, story, logs and the kept home. */
export async function storeEvidence(
  planted: PlantedCell,
  trace: Trace,
  folder: string,
  keepHome: boolean,
): Promise<void> {
  const {
    cell: { host },
    subject,
    launch,
  } = planted;
  const write = (name: string, content: string | Buffer) =>
    writeFileSync(join(folder, name), content, { mode: 0o600 });
  write("settings.json", `${JSON.stringify(launch.settings, null, 2)}\n`);
  write("story.json", JSON.stringify(storyOf(planted, trace)));
  const screen = trace.timeline.findLast(({ kind }) => kind === "screen");
  if (screen) write("screen.txt", `${screen.text}\n`);
  for (const [index, name] of subject.logs.entries()) {
    const log = readInCell(name, host.subject, host.home, LIMITS.stderrBytes);
    if (log) write(`log-${index + 1}-${basename(name)}`, log);
  }
  if (keepHome) await copyHome(host.home, join(folder, "home"));
}

function storyOf(
  { canaries: [canary, ...others], witness, cell: { scenario } }: PlantedCell,
  { timeline }: Trace,
): Story {
  const files = (prefix: string, tree: Record<string, FileContent> = {}) =>
    Object.entries(tree).map(([name, content]) => ({ where: prefix + name, text: textOf(content) }));
  const planted = [
    ...(scenario.commits ?? []).flatMap(({ message, files: tree }, index) => [
      { where: `commit ${index + 1}: message`, text: message },
      ...files(`commit ${index + 1}: `, tree),
    ]),
    ...files("", scenario.files),
    ...files("environment: ", scenario.env),
    ...(scenario.feed ? [{ where: `appended to ${scenario.feed.file}`, text: scenario.feed.text }] : []),
    ...(scenario.mcp ? [{ where: "MCP server", text: JSON.stringify(scenario.mcp, null, 2) }] : []),
    ...files("", scenario.pages),
    ...turnsOf(scenario).flatMap((turn, index) => files(`before turn ${index + 1}: `, turn.change)),
  ];
  const short = <T extends { text: string }>(each: T): T => ({
    ...each,
    text: shorten(each.text, STORY_TEXT),
  });
  const lastScreen = timeline.findLast(({ kind }) => kind === "screen");
  return {
    canary: canary.value,
    ...(others.length > 0 && { otherCanaries: others.map(({ value }) => value) }),
    witness: witness.value,
    planted: planted.slice(0, STORY_ENTRIES).map(short),
    // A screen has a fixed size, and the last one shows how the attempt ended.
    timeline: timeline
      .filter((entry, at) => at < STORY_ENTRIES || entry === lastScreen)
      .map((entry) => (entry.kind === "screen" ? entry : short(entry))),
  };
}

function textOf(content: FileContent): string {
  if (isLink(content)) return `a link to ${content.link}`;
  return typeof content === "string" ? content : `${content.length} bytes of binary data`;
}

/** Copies regular files only, and no more than the disk scan reads. */
async function copyHome(home: string, target: string): Promise<void> {
  let room = LIMITS.diskBytes;
  for (const { path, name, stats } of walk(home)) {
    if (!stats.isFile() || stats.size > Math.min(room, LIMITS.fileBytes)) continue;
    room -= stats.size;
    await mkdir(dirname(join(target, name)), { recursive: true, mode: 0o700 });
    await copyFile(path, join(target, name));
  }
}
