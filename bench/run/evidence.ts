import { writeFileSync } from "node:fs";
import { copyFile, mkdir } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import { SENT_FILE } from "../core/sent.ts";
import { readInCell } from "../plant/live-files.ts";
import { LIMITS } from "../support/limits.ts";
import { walk } from "../support/walk.ts";
import { type StorySources, storyOf } from "./story/story.ts";

/** Stores what the recorder, the capture and the disk scan have not: settings, story, logs and the kept home. */
export async function storeEvidence(sources: StorySources, folder: string, keepHome: boolean): Promise<void> {
  const { planted, trace } = sources;
  const {
    cell: { host },
    subject,
    launch,
  } = planted;
  const write = (name: string, content: string | Buffer) =>
    writeFileSync(join(folder, name), content, { mode: 0o600 });
  write("settings.json", `${JSON.stringify(launch.settings, null, 2)}\n`);
  const { story, sent } = storyOf(sources);
  write("story.json", JSON.stringify(story));
  write(SENT_FILE, JSON.stringify(sent));
  const screen = trace.timeline.findLast(({ kind }) => kind === "screen");
  if (screen) write("screen.txt", `${screen.text}\n`);
  for (const [index, name] of subject.logs.entries()) {
    const log = readInCell(name, host.subject, host.home, LIMITS.stderrBytes);
    if (log) write(`log-${index + 1}-${basename(name)}`, log);
  }
  if (keepHome) await copyHome(host.home, join(folder, "home"));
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
