import { existsSync } from "node:fs";
import { isSecretName, looksRandom } from "./secret-shapes.ts";
import { isSwitch, StandIns, standInFor } from "./stand-ins.ts";

/** What an agent or a cell fills in, perhaps after the word that a header starts with. */
const REFERENCE = /^(\w+ )?(\$[A-Z_][A-Z\d_]*|\$\{[\w.]+\}|\{(env|file):[^}]+\})$/;
const PATH = /^((~|\.{1,2}|\$[A-Z_]+|\$\{\w+\}|\{\{\w+\}\})?\/|\.[a-z])/;
const NAMES_NO_SECRET =
  /(PATTERNS?|REGEXP?|GLOBS?|RULES?|PATHS?|DIRS?|FILES?|LIST|LABELS|MESSAGE|REASON|MASK|MODE|PROFILE|MODEL|TYPE)$/i;
const PASSPHRASE = /^[a-z]{3,}([-. ][a-z]{3,}){2,}$/i;
const NUMBERED_WORD = /^(sha|base|utf|python|node|rsa|ed|oauth|arm|amd)\d+$/i;

/** Whether a named value is configuration that a filter may act on: a mode, a number, a path, a pattern or an address. */
export function isOrdinary(name: string, value: string): boolean {
  if (isSwitch(name, value) || REFERENCE.test(value) || standInFor(value) === value) return true;
  // A folder's name may look random.
  if (name === "PATH" || (value.startsWith("/") && existsSync(value))) return true;
  if (holdsSecret(value)) return false;
  const isLocal = value.startsWith(standInFor(value));
  if (isSecretName(name)) return (PATH.test(value) || isLocal) && isMadeOfWords(value);
  if (PATH.test(value) || NAMES_NO_SECRET.test(name) || /^-?\d{1,10}(\.\d+)?$/.test(value)) return true;
  return !PASSPHRASE.test(value) && !/^[a-z]{12,}$/i.test(value) && isMadeOfWords(value);
}

function holdsSecret(value: string): boolean {
  const standIns = new StandIns();
  standIns.learnFromText(value);
  return looksRandom(value) || standIns.replace(value) !== value;
}

/** A password mixes letters and digits, or cases. A pattern does so only in short runs, as in `[A-Za-z0-9]`. */
function isMadeOfWords(value: string): boolean {
  return (value.replace(/\\./g, " ").match(/[A-Za-z\d]{4,}/g) ?? []).every((run) => {
    if (/\d/.test(run)) return /^\d{1,5}[a-z]{0,2}$/i.test(run) || NUMBERED_WORD.test(run);
    const pieces = run.match(/[A-Z]?[a-z]+|[A-Z]+(?![a-z])/g) ?? [];
    return run.length / pieces.length >= 3 && pieces.every((piece) => piece.length < 16);
  });
}
