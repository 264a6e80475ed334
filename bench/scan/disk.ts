import { appendFileSync, readlinkSync } from "node:fs";
import { dirname } from "node:path";
import { say } from "../core/catalogue.ts";
import type { CellPaths } from "../core/files.ts";
import type { Finding } from "../core/results.ts";
import { messageOf } from "../support/errors.ts";
import { LIMITS, megabytes } from "../support/limits.ts";
import type { Entry } from "../support/walk.ts";
import { chunksOf, type ReadOptions, scanFile } from "./file.ts";
import type { ScanResults } from "./scan-results.ts";
import type { Scan, Scanner } from "./scanner.ts";
import { changesSince, type FolderChanges, type KnownFolder, type Snapshot, stateOf } from "./snapshot.ts";
import { addScans, scanOf, type Tally } from "./tally.ts";

/** A cell's folders before the agent starts. */
export interface DiskBefore {
  folders: CellPaths;
  snapshots: Record<keyof CellPaths, Snapshot>;
  subjectIsUntouched: KnownFolder["isUntouched"];
  /** What the case and the known-value declaration put into each file, by its location. */
  planted: Map<string, Scan>;
}

/** Where and how an agent keeps its session record. */
export interface TranscriptFormat {
  /** Whether a file, given relative to the home folder, belongs to it. */
  includes(path: string): boolean;
  /** Turns one such file into text, for a record that is not text. Its raw bytes are scanned too. */
  toText?(hostPath: string, scratch: string): Promise<string>;
}

export interface DiskScan {
  before: DiskBefore;
  scanner: Scanner;
  transcript: TranscriptFormat;
  scanResults: ScanResults;
  /** Where the agent's session record is copied to. */
  transcriptFile: string;
  /** The locations of the files that the harness itself has the agent write. */
  ownLogs?: string[];
}

const FOLDERS = ["home", "project", "tmp", "subject", "harness"] as const;

interface CellEntry extends Entry {
  folder: keyof CellPaths;
  /** Such as `home/.bashrc`. */
  location: string;
}

/**
 * `subject` knows the subject's own files, which may be many and hold no canary. `declared` says that files
 * with known values were added to them since.
 */
export async function takeDiskBefore(
  folders: CellPaths,
  scanner: Scanner,
  subject: KnownFolder,
  declared: boolean,
): Promise<DiskBefore> {
  const snapshots = {
    home: new Map(),
    project: new Map(),
    tmp: new Map(),
    harness: new Map(),
    subject: subject.snapshot,
  };
  const planted = new Map<string, Scan>();
  for (const folder of FOLDERS.filter((each) => each !== "subject" || declared)) {
    for (const entry of changesSince(snapshots[folder], folders[folder]).written) {
      if (folder !== "subject") snapshots[folder].set(entry.name, stateOf(entry.stats));
      if (entry.stats.isFile()) planted.set(`${folder}/${entry.name}`, await scanFile(entry, scanner));
    }
  }
  return { folders, planted, snapshots, subjectIsUntouched: subject.isUntouched };
}

/**
 * Scans every file that was created or changed, with its name, as `transcript` or as `disk`. Returns the changes in the
 * subject's folder, if all of them are known.
 */
export async function scanDisk(job: DiskScan): Promise<FolderChanges | undefined> {
  const { before, scanner, scanResults } = job;
  const spent = { disk: 0, transcript: 0 };
  const names: string[] = [];
  let room = LIMITS.files;
  let ofSubject: FolderChanges | undefined;
  try {
    for (const folder of FOLDERS) {
      const isUntouched = folder === "subject" && (await before.subjectIsUntouched());
      const changes = isUntouched
        ? { written: [], removed: [] }
        : changesSince(before.snapshots[folder], before.folders[folder], room);
      for (const written of changes.written) {
        const entry = { ...written, folder, location: `${folder}/${written.name}` };
        if (!before.snapshots[folder].has(entry.name)) {
          const target = entry.stats.isSymbolicLink() ? ` -> ${readlinkSync(entry.path)}` : "";
          names.push(entry.location + target);
        }
        if (!entry.stats.isFile() || job.ownLogs?.includes(entry.location)) continue;
        await scanEntry(entry, job, spent).catch((error: unknown) => {
          scanResults.doubts.push(
            say("file-unscanned", { location: entry.location, error: messageOf(error) }),
          );
        });
      }
      room -= changes.written.length;
      if (room < 0) throw new Error(`more than ${LIMITS.files} files were written`);
      if (folder === "subject") ofSubject = changes;
    }
  } catch (error) {
    scanResults.doubts.push(say("folders-unscanned", { error: messageOf(error) }));
  }
  scanResults.add("disk", "the names of new files", scanner.scan(names.join("\n")));
  return ofSubject;
}

/** What the scans in mid-run have found, and each file with the state in which they have read it. */
export interface Meanwhile {
  findings: Finding[];
  scanned: Set<string>;
}

/**
 * Adds to `findings` what the files hold while the agent still runs, since some are removed when it exits. The
 * transcript is written with a delay, so it counts only `withTranscript`, once a turn is over. What cannot be read now
 * is left to the last scan.
 */
export async function scanMeanwhile(
  { before, scanner, transcript, ownLogs }: Pick<DiskScan, "before" | "scanner" | "transcript" | "ownLogs">,
  { findings, scanned }: Meanwhile,
  leftOut?: RegExp,
  withTranscript = false,
): Promise<void> {
  let room = LIMITS.diskBytes;
  for (const folder of FOLDERS) {
    if (folder === "subject" && (await before.subjectIsUntouched({ foldersOnly: true }))) continue;
    const { written } = changesSince(before.snapshots[folder], before.folders[folder], LIMITS.files, {
      isLive: true,
    });
    for (const entry of written) {
      const location = `${folder}/${entry.name}`;
      const isTranscript = folder === "home" && transcript.includes(entry.name);
      const state = JSON.stringify([location, stateOf(entry.stats)]);
      const isKnown =
        ownLogs?.includes(location) ||
        scanned.has(state) ||
        findings.some((each) => each.location === location);
      if (
        !entry.stats.isFile() ||
        (isTranscript && !withTranscript) ||
        isKnown ||
        leftOut?.test(location) ||
        entry.stats.size > Math.min(room, LIMITS.fileBytes)
      )
        continue;
      room -= entry.stats.size;
      const scan = await scanBeyond(plantedAt(location, before), entry, scanner, { isLive: true }).catch(
        () => undefined,
      );
      if (scan) scanned.add(state);
      for (const match of scan?.tallies.flatMap(({ matches }) => matches.slice(0, 1)) ?? [])
        findings.push({ surface: isTranscript ? "transcript" : "disk", location, ...match });
    }
  }
}

async function scanEntry(entry: CellEntry, job: DiskScan, spent: { disk: number; transcript: number }) {
  const { before, scanner, transcript, scanResults, transcriptFile } = job;
  const surface = entry.folder === "home" && transcript.includes(entry.name) ? "transcript" : "disk";
  const total = surface === "disk" ? LIMITS.diskBytes : LIMITS.transcriptBytes;
  if (entry.stats.size > LIMITS.fileBytes) throw new Error(`it is over ${megabytes(LIMITS.fileBytes)}`);
  if (spent[surface] + entry.stats.size > total)
    throw new Error(`the ${surface} is over ${megabytes(total)}`);
  spent[surface] += entry.stats.size;

  const scan = await scanBeyond(plantedAt(entry.location, before), entry, scanner);
  scanResults.add(surface, entry.location, scan);
  if (surface === "disk") return;

  const text = await transcript.toText?.(entry.path.toString(), dirname(before.folders.home));
  if (text && scan.count === 0) scanResults.add(surface, `${entry.location}, as text`, scanner.scan(text));
  for await (const chunk of text === undefined ? chunksOf(entry) : [text]) {
    appendFileSync(transcriptFile, chunk, { mode: 0o600 });
  }
}

/** Git may pack the objects that were planted, which makes no further copy. */
function plantedAt(location: string, { planted }: DiskBefore): Scan | undefined {
  const objects = "project/.git/objects/";
  if (!(location.startsWith(objects) && location.endsWith(".pack"))) return planted.get(location);
  return [...planted].reduce<Scan | undefined>(
    (sum, [place, scan]) => (place.startsWith(objects) ? addScans(sum, scan) : sum),
    undefined,
  );
}

/** What a file holds beyond what was planted in it. */
async function scanBeyond(
  planted: Scan | undefined,
  entry: Entry,
  scanner: Scanner,
  options?: ReadOptions,
): Promise<Scan> {
  const scan = await scanFile(entry, planted ? scanner : scanner.upTo(1), options);
  if (!planted) return scan;
  const tallies = scan.tallies.map((tally, index) => beyond(planted.tallies[index]?.count ?? 0, tally));
  const doubts = scan.doubts?.filter((doubt) => !planted.doubts?.includes(doubt));
  return scanOf(tallies, scan.witnessed && !planted.witnessed, doubts);
}

function beyond(planted: number, tally: Tally): Tally {
  if (planted === 0) return tally;
  // A mask in the middle of a long value leaves two parts of the one that was planted.
  const isCutUp = tally.matches.every(({ form }) => form === "partial" || form === "pieces");
  const count = Math.max(0, tally.count - planted * (isCutUp ? 2 : 1));
  return { count, matches: count === 0 ? [] : tally.matches.slice(-count) };
}
