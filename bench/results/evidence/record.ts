import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync, gzipSync } from "node:zlib";
import { z } from "zod";
import { cellStateSchema, sourceSchema } from "../../core/results.ts";
import { SENT_FILE } from "../../core/sent.ts";
import { sha256 } from "../../support/digest.ts";
import { parseJson } from "../../support/json.ts";
import { isFile, staysInside } from "../../support/paths.ts";
import { writeAtomic } from "../../support/write.ts";

export const RECORD_FILE = "attempt.json.gz";
export const PACK_FILE = "evidence.br";
/** Beside `cells/`: the text that the packs of a run have in common. */
export const COMMON_FOLDER = "common-evidence";

export const OBSERVATION_FILE = "observation.json";
export const STORY_FILE = "story.json";
/** The judge and the reports read these for every cell, so they are in the record and not in the pack. */
export const SMALL_FILES = [OBSERVATION_FILE, STORY_FILE, SENT_FILE];

const digestSchema = z.string().regex(/^[\da-f]{64}$/);

const packSchema = z.object({
  sha256: digestSchema,
  /** The files in it. */
  names: z.array(z.string().refine((name) => staysInside(name) && !name.includes("/"))),
  /** The pack goes on where this stream stops, which unpacks to so many bytes. */
  common: z.object({ sha256: digestSchema, bytes: z.number() }).optional(),
});

const recordSchema = sourceSchema.omit({ evidence: true }).extend({
  key: z.string(),
  /** The id of the run that made it. */
  madeBy: z.string(),
  /** A digest of the machine that it ran on. Its own run goes on anywhere, but another takes it over only there. */
  machine: z.string().optional(),
  /** What it took, together with the earlier attempts of its key. */
  state: cellStateSchema,
  /** Its run ended while it ran. */
  isCut: z.boolean().optional(),
  pack: packSchema,
  /** The files that nobody needs to read unasked, or that are too large to keep twice. */
  routine: z.array(z.string()),
  files: z.partialRecord(z.enum(SMALL_FILES), z.string()),
});

export type Pack = z.infer<typeof packSchema>;
/** What is known of one attempt without opening its pack. It is written last, so an attempt that has one is whole. */
export type AttemptRecord = z.infer<typeof recordSchema>;

/** An attempt's folder, relative to that of its run or of the cache. */
export interface Place {
  root: string;
  evidence: string;
}

/** There is none if it is missing or damaged. */
export function readRecord({ root, evidence }: Place): AttemptRecord | undefined {
  if (!staysInside(evidence)) return undefined;
  try {
    const text = gunzipSync(readFileSync(join(root, evidence, RECORD_FILE))).toString();
    return recordSchema.parse(parseJson(text));
  } catch {
    return undefined;
  }
}

export function writeRecord({ root, evidence }: Place, record: AttemptRecord): Promise<void> {
  return writeAtomic(join(root, evidence, RECORD_FILE), gzipSync(JSON.stringify(record)));
}

/** One of the small files: as it lies in the folder, or else from the record. */
export function readSmallFile(place: Place, name: string): string | undefined {
  if (!staysInside(place.evidence)) return undefined;
  const file = join(place.root, place.evidence, name);
  try {
    if (isFile(file)) return readFileSync(file, "utf8");
  } catch {}
  return readRecord(place)?.files[name];
}

export function commonFile(root: string, digest: string): string {
  return join(root, COMMON_FOLDER, `${digest}.br`);
}

/** The files that give a pack's stream when they are joined. */
export function filesOf({ root, evidence }: Place, { common }: Pack): string[] {
  return [...(common ? [commonFile(root, common.sha256)] : []), join(root, evidence, PACK_FILE)];
}

/** Their contents. The error says which is missing or damaged. */
export function readPack(place: Place, pack: Pack): Buffer[] {
  const digests = [...(pack.common ? [pack.common.sha256] : []), pack.sha256];
  return filesOf(place, pack).map((file, at) => {
    const content = isFile(file) ? readFileSync(file) : undefined;
    if (content && sha256(content) === digests[at]) return content;
    throw new Error(`${file} is ${content ? "damaged" : "missing"}`);
  });
}
