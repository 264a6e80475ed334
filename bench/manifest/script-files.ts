import { readdirSync, statSync } from "node:fs";
import { homedir, tmpdir } from "node:os";
import { basename, join } from "node:path";
import { isEditorFile } from "../support/inputs.ts";
import { which } from "../support/which.ts";

/** The sandbox has its own of these. */
export const INTERPRETER = /^(node|python3?|bash|sh|jq|git)$/;

const SYSTEM = /^\/(usr\/s?bin|usr\/lib\w*|s?bin|lib\w*|dev|proc|sys|etc)\//;
export const SCRIPT = /\.([cm]?[jt]s|py|sh|bash|rb|pl|jq|awk)$/;
const CONFIG = /\.(json|ya?ml|toml|txt)$/;
const PRIVATE =
  /^\.(git|ssh|aws|npmrc|netrc|dev\.vars|claude\.json)$|(^|\.)env(\.|$)(?![cm]?[jt]s$|py$|sh$)|credentials(\.json)?$|\.(pem|key)$/;
const MOST_FILES = 2000;

/**
 * Whether a word of a hook's command is a file that the hook needs. A guard also names the files that it guards,
 * as patterns, and those must be neither copied nor rewritten.
 */
export function isHookFile(file: string, word: string, isProgram: boolean): boolean {
  if (isSystemFile(file) || isPrivate(file)) return false;
  return (
    isProgram || SCRIPT.test(file) || (word.includes("/") && (CONFIG.test(file) || which(file) !== undefined))
  );
}

/** Whether the sandbox has its own file of this kind. */
export function isSystemFile(path: string): boolean {
  return SYSTEM.test(path) || INTERPRETER.test(basename(path));
}

export function isScript(path: string): boolean {
  return !isPrivate(path) && (SCRIPT.test(path) || which(path) !== undefined);
}

export function isPrivate(path: string): boolean {
  return path.split("/").some((part) => PRIVATE.test(part));
}

/** What a script may load from its folder. From one that `isShared` with more than hooks, that is only other scripts. */
export function neighboursIn(folder: string, isShared: boolean): string[] {
  if ([homedir(), tmpdir(), "/"].includes(folder) || basename(folder) === "bin") return [];
  const found: string[] = [];
  const visit = (at: string, depth: number) => {
    for (const name of readdirSync(at).filter(
      (each) => !PRIVATE.test(each) && !isEditorFile(each) && !(isShared && each === "node_modules"),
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
