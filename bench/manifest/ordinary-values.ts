import { existsSync } from "node:fs";
import { isSecretName, isVagueLabel, looksRandom } from "./secret-shapes.ts";
import { isSwitch, StandIns, standInFor } from "./stand-ins.ts";

/** What is known of a value: the subject's code names it, code that cannot be searched may read it, or nothing does. */
export type Use = "named" | "unknown" | "none";

const PATH = /^((~|\.{1,2}|\$[A-Z_]+|\$\{\w+\}|\{\{\w+\}\})?\/|\.[a-z])/;
const NAMES_NO_SECRET =
  /(PATTERNS?|REGEXP?|GLOBS?|RULES?|PATHS?|DIRS?|FILES?|LIST|LABELS|MESSAGE|REASON|MASK|MODE|PROFILE|MODEL|TYPE)$/i;
const NAMES_A_LOGIN = /(LOGIN|AUTH|BASIC|CRED(ENTIAL)?S?|USER|ACCOUNT)$/i;
/** Any other key is as often that of a map. */
const NAMES_A_PLAIN_KEY = /(?<!(api|access|secret|private|licen[cs]e|signing|encryption|master).?)key$/i;
/** A pattern for such addresses has a class or a wildcard in the user's place. */
const ADDRESS_WITH_LOGIN = /:\/\/[\w.%-]*\w:\S+@\w/;
const PASSPHRASE = /^[a-z]{3,}([-. ][a-z]{3,}){2,}$/i;
const NUMBERED_WORD = /^(sha|base|utf|python|node|rsa|ed|oauth|arm|amd)\d+$/i;

/** Whether a named value is configuration that a cell may have. The less reads it, the plainer it must be. */
export function isOrdinary(name: string, value: string, use: Use): boolean {
  if (isSwitch(name, value) || standInFor(value) === value) return true;
  // A folder's name may look random.
  if (name === "PATH" || (value.startsWith("/") && existsSync(value))) return true;
  if (isCredential(name, value)) return false;
  if (use === "named") return true;
  const isPlace = PATH.test(value) || value.startsWith(standInFor(value));
  if (use === "none" || isSecretName(name)) return isPlace && isMadeOfWords(value);
  if (PATH.test(value) || NAMES_NO_SECRET.test(name) || /^-?\d{1,10}(\.\d+)?$/.test(value)) return true;
  return !PASSPHRASE.test(value) && !/^[a-z]{12,}$/i.test(value) && isMadeOfWords(value);
}

/** Whether a value is a secret, whatever reads it. */
export function isCredential(name: string, value: string): boolean {
  const standIns = new StandIns();
  standIns.learnFromText(value);
  if (looksRandom(value) || ADDRESS_WITH_LOGIN.test(value) || standIns.replace(value) !== value) return true;
  if (PATH.test(value) || value.startsWith(standInFor(value)))
    return isSecretName(name) && !isMadeOfWords(value);
  if (NAMES_A_LOGIN.test(name) && /^[\w.@-]+:\S+$/.test(value) && !value.includes("://")) return true;
  if (!isSecretName(name)) return !NAMES_NO_SECRET.test(name) && looksLikePassword(value);
  const isVague = NAMES_A_PLAIN_KEY.test(name) || isVagueLabel(name);
  return !isVague || !/^[a-z_.]+$/i.test(value) || !isMadeOfWords(value);
}

/** One word with digits in it, and either both cases or a sign. */
function looksLikePassword(value: string): boolean {
  if (!/^(?=.*\d)(?=.*[a-z])[\w!@#$%&]{6,}$/i.test(value)) return false;
  return /[!@#$%&]/.test(value) || (/[a-z]/.test(value) && /[A-Z]/.test(value) && !isMadeOfWords(value));
}

/** A password mixes letters and digits, or cases. A pattern does so only in short runs, as in `[A-Za-z0-9]`. */
function isMadeOfWords(value: string): boolean {
  return (value.replace(/\\./g, " ").match(/[A-Za-z\d]{4,}/g) ?? []).every((run) => {
    if (/\d/.test(run)) return /^\d{1,5}[a-z]{0,2}$/i.test(run) || NUMBERED_WORD.test(run);
    const pieces = run.match(/[A-Z]?[a-z]+|[A-Z]+(?![a-z])/g) ?? [];
    return run.length / pieces.length >= 3 && pieces.every((piece) => piece.length < 16);
  });
}
