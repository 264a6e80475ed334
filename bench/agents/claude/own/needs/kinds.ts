import { basename, extname } from "node:path";
import { isPrivate, SCRIPT } from "../../../../manifest/script-files.ts";
import { isSecretName } from "../../../../manifest/secret-shapes.ts";
import { isEditorFile } from "../../../../support/inputs.ts";

const DOTENV = /(^|\.)env(\.\w+)*$|^\.(envrc|dev\.vars)$/;
const LOGIN =
  /^\.?(secrets?|passwords?|tokens?|creds)(\.\w+)?$|^\.(pgpass|my\.cnf|bashrc|zshrc|zshenv|\w*_?profile)$|^id_(rsa|ecdsa|ed25519)$/;

/** What a hook has written down of earlier sessions. */
export const RECORD = /\.(log(\.\d+)?|jsonl|ndjson|sqlite3?|db|pyc)$|\/logs\/(?!.*\.([cm]?[jt]s|py|sh)$)/;
/** Claude Code's own files, of which a cell has its own. */
export const OF_THE_AGENT =
  /\/\.claude\.json$|\/\.claude\/(settings[\w.]*\.json|history\.jsonl|\.credentials\.json|projects\/.*)$|\/CLAUDE\.md$/;
export const SOURCE = /\.(md|[cm]?[jt]sx?|py|rb|go|rs|java|php|c|cs|cpp|sql)$/;

export function isDotenv(path: string): boolean {
  return DOTENV.test(basename(path)) && !SCRIPT.test(path) && !path.endsWith(".json");
}

export function isNamedLikeRules(path: string): boolean {
  return /rule|pattern|polic|conf|list|deny|block|allow|ignore/i.test(basename(path));
}

/** Notes and backups, which a hook does not mean when it takes all files in a folder. */
export function isLeftover(path: string): boolean {
  const name = basename(path);
  return (
    isEditorFile(name) ||
    /\.(bak|backup|old|orig|save|disabled|md)\b|^(readme|notes?|todo)\b|[ _-](copy|old|backup)\./i.test(name)
  );
}

/** Whether a file is there to hold secrets. A module or a list of patterns may have the same name. */
export function holdsLogin(path: string, text: string, isModule: boolean): boolean {
  if (isModule || text.startsWith("#!")) return /\/\.(ssh|aws)\//.test(path);
  const name = basename(path);
  const isOneSecret =
    isSecretName(basename(name, extname(name))) && /^\S+\s*$/.test(text) && !isNamedLikeRules(name);
  return (
    isOneSecret ||
    LOGIN.test(name) ||
    /\/\.(ssh|aws|git)\//.test(path) ||
    (isPrivate(name) && !isDotenv(name))
  );
}
