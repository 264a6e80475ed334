import { existsSync, readFileSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";

/** The folder that holds `bench/`, `cases/` and `subjects/`: the checkout, or its compiled `dist/`. */
export const codeRoot = resolve(fileURLToPath(new URL("../..", import.meta.url)));

/** The folder that holds `package.json` and the files that are not compiled. */
export const packageRoot = existsSync(join(codeRoot, "package.json")) ? codeRoot : dirname(codeRoot);

export const toolVersion: string = JSON.parse(
  readFileSync(join(packageRoot, "package.json"), "utf8"),
).version;

/** Where downloads are kept between runs. */
export function cacheRoot(): string {
  const { LEAK_BENCH_CACHE, XDG_CACHE_HOME } = process.env;
  return resolve(LEAK_BENCH_CACHE || join(XDG_CACHE_HOME || join(homedir(), ".cache"), "leak-bench"));
}
