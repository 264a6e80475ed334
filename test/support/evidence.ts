// Reads what a run stored, packed or not, and leaves its folder as it is.
import { lstatSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { brotliDecompressSync, constants } from "node:zlib";
import { Parser } from "tar/parse";
import { COMMON_FOLDER, RECORD_FILE, readPack, readRecord } from "../../bench/results/evidence/record.ts";

/** The files of a packed attempt, by name. */
function packedIn(root, evidence) {
  const { files, pack } = readRecord({ root, evidence });
  const found = Object.fromEntries(Object.entries(files).map(([name, text]) => [name, Buffer.from(text)]));
  const onReadEntry = (entry) => {
    const chunks = [];
    entry
      .on("data", (chunk) => chunks.push(chunk))
      .on("end", () => (found[entry.path] = Buffer.concat(chunks)));
  };
  const whole = brotliDecompressSync(Buffer.concat(readPack({ root, evidence }, pack)));
  new Parser({ onReadEntry }).end(whole.subarray(pack.common?.bytes));
  return found;
}

/** One file of a cell's or a twin's evidence, in the run at `root`. */
export function evidenceText(root, { evidence }, name) {
  return (packedIn(root, evidence)[name] ?? readFileSync(join(root, evidence, name))).toString();
}

/** The content of each file under a folder, by its path there. A search for a secret must also see what is packed. */
export function contentsOf(root) {
  const names = readdirSync(root, { recursive: true }).filter((name) => lstatSync(join(root, name)).isFile());
  const entries = names.flatMap((name) => {
    const bytes = readFileSync(join(root, name));
    if (dirname(name).endsWith(COMMON_FOLDER))
      return [[name, brotliDecompressSync(bytes, { finishFlush: constants.BROTLI_OPERATION_FLUSH })]];
    if (!name.endsWith(RECORD_FILE)) return [[name, bytes]];
    const [, run, evidence] = /^(.*?)((?:(?:cells|claims)\/[^/]+\/)?[^/]+)$/.exec(join(root, dirname(name)));
    const packed = Object.entries(packedIn(run, evidence)).map(([file, content]) => [
      `${name}/${file}`,
      content,
    ]);
    return [[name, Buffer.from(JSON.stringify(readRecord({ root: run, evidence })))], ...packed];
  });
  return Object.fromEntries(entries.map(([name, bytes]) => [name, bytes.toString("latin1")]));
}
