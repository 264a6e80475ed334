// A recording is two files. NAME.json says what it was made with and what came of it, and NAME.br holds the evidence.
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { brotliCompressSync, brotliDecompressSync, constants } from "node:zlib";
import { packLayout, unpackLayout } from "../../../bench/core/layout.ts";
import { packageRoot } from "../../../bench/support/locations.ts";

export const RECORDINGS_FOLDER = join(packageRoot, "test/recordings");

const placeOf = (testFile, name) => join(RECORDINGS_FOLDER, basename(testFile, ".test.ts"), name);

// An observation packs each layout by itself, which would hide from Brotli how alike they are.
const unpacked = (name, value) => (name === "layout" && value ? unpackLayout(value) : value);
const packed = (name, value) => (name === "layout" ? packLayout(value) : value);

/** Each recording of the test file with this name, or of all, as the arguments of `readRecording`. */
export function listRecordings(testFile = "") {
  return readdirSync(RECORDINGS_FOLDER, { recursive: true })
    .filter((path) => path.endsWith(".json") && (!testFile || dirname(path) === testFile))
    .sort()
    .map((path) => [dirname(path), basename(path, ".json")]);
}

export function readRecording(testFile, name) {
  const place = placeOf(testFile, name);
  if (!existsSync(`${place}.json`) || !existsSync(`${place}.br`)) return undefined;
  return {
    ...JSON.parse(readFileSync(`${place}.json`, "utf8")),
    ...JSON.parse(brotliDecompressSync(readFileSync(`${place}.br`)), packed),
  };
}

export function writeRecording(testFile, name, { fit, verdicts, ...evidence }) {
  const place = placeOf(testFile, name);
  mkdirSync(dirname(place), { recursive: true });
  const params = { [constants.BROTLI_PARAM_QUALITY]: 9, [constants.BROTLI_PARAM_LGWIN]: 24 };
  writeFileSync(`${place}.br`, brotliCompressSync(JSON.stringify(evidence, unpacked), { params }));
  writeFileSync(`${place}.json`, `${JSON.stringify({ fit, verdicts }, null, 2)}\n`);
}
