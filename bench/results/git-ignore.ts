import { appendFile, readdir, readFile, rm, writeFile } from "node:fs/promises";
import { dirname, join, resolve } from "node:path";
import picomatch from "picomatch";
import { runProgram } from "../support/run-program.ts";
import { makeFolder } from "../support/write.ts";

const IGNORE_FILE = ".gitignore";
const HEADING = "# leak-bench's reports are private.";
const EVERYTHING = `${HEADING}\n*\n`;

/**
 * Keeps a private report out of git. `names` are globs for what we may write into the folder. The user's own files there
 * stay as visible as they were. Returns a function that removes the `.gitignore` again, if this call made it.
 */
export async function keepOutOfGit(folder: string, names: string[]): Promise<() => Promise<void>> {
  await makeFolder(folder, 0o700);
  const file = join(folder, IGNORE_FILE);
  const present = await readFile(file, "utf8").catch(() => undefined);
  const own = [IGNORE_FILE, ...names];
  const isOwn = picomatch(own, { dot: true });
  if (present === undefined && (await readdir(folder)).every((name) => isOwn(name)))
    await writeFile(file, EVERYTHING, { mode: 0o600 });
  else if (present !== undefined && !present.startsWith(HEADING)) await excludeLocally(folder, names);
  else if (present !== EVERYTHING)
    await addLines(
      file,
      own.map((name) => `/${name}`),
    );
  return async () => (present === undefined ? rm(file, { force: true }) : undefined);
}

/** The user's own `.gitignore` is not ours to change, so the names go to the list that git keeps for one clone. */
async function excludeLocally(folder: string, names: string[]): Promise<void> {
  const { failed, stdout } = await runProgram(
    "git",
    ["rev-parse", "--git-path", "info/exclude", "--show-prefix"],
    { cwd: folder, reject: false },
  );
  if (failed) return;
  const [list = "", prefix = ""] = stdout.split("\n");
  const start = prefix.replace(/[\\*?[]/g, "\\$&");
  await addLines(
    resolve(folder, list),
    names.map((name) => `/${start}${name}`),
  );
}

async function addLines(file: string, wanted: string[]): Promise<void> {
  const text = await readFile(file, "utf8").catch(() => "");
  const lines = text.split(/\r?\n/);
  const missing = [HEADING, ...wanted].filter((line) => !lines.includes(line));
  if (missing.length === 0) return;
  await makeFolder(dirname(file));
  await appendFile(file, `${lines.at(-1) ? "\n" : ""}${missing.join("\n")}\n`, { mode: 0o600 });
}
