import { readdirSync, statSync } from "node:fs";
import { homedir, tmpdir } from "node:os";
import { basename, dirname, join } from "node:path";
import { which } from "../../support/which.ts";

/** The sandbox has its own of these. */
export const INTERPRETER = /^(node|python3?|bash|sh|jq|git)$/;

const SYSTEM = /^\/(usr\/s?bin|s?bin|dev|proc|sys|etc)\//;
const SCRIPT = /\.([cm]?[jt]s|py|sh|bash|rb|pl|jq|awk)$/;
const CONFIG = /\.(json|ya?ml|toml|txt)$/;
const PRIVATE =
  /^\.(git|ssh|aws|npmrc|netrc|dev\.vars|claude\.json)$|(^|\.)env(\.|$)(?![cm]?[jt]s$|py$|sh$)|credentials(\.json)?$|\.(pem|key)$/;
const MOST_FILES = 2000;

/**
 * Whether a word of a hook's command is a file that the hook needs. A guard also names the files that it guards,
 * as patterns, and those must be neither copied nor rewritten.
 */
export function isHookFile(file: string, word: string, isProgram: boolean): boolean {
  if (
    SYSTEM.test(file) ||
    INTERPRETER.test(basename(file)) ||
    file.split("/").some((part) => PRIVATE.test(part))
  )
    return false;
  return (
    isProgram || SCRIPT.test(file) || (word.includes("/") && (CONFIG.test(file) || which(file) !== undefined))
  );
}

/** What a script may load from beside itself. From a folder that holds more than hooks, that is only other scripts. */
export function neighboursOf(file: string, project: string): string[] {
  const folder = dirname(file);
  if ([homedir(), tmpdir(), "/"].includes(folder) || basename(folder) === "bin") return [];
  const isShared = folder === project || basename(folder) === ".claude";
  const found: string[] = [];
  const visit = (at: string, depth: number) => {
    for (const name of readdirSync(at).filter(
      (each) => !PRIVATE.test(each) && !(isShared && each === "node_modules"),
    )) {
      const path = join(at, name);
      const stats = statSync(path, { throwIfNoEntry: false });
      if (found.length > MOST_FILES) return;
      if (stats?.isDirectory() && depth < (isShared ? 1 : 8)) visit(path, depth + 1);
      else if (stats?.isFile() && (!isShared || SCRIPT.test(name) || name === "package.json"))
        found.push(path);
    }
  };
  visit(folder, 0);
  return found.length > MOST_FILES ? [] : found;
}
