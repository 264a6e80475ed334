export const REDACTED = "[REDACTED]";

/** Formats that say what they are. Where a pattern has a group, that part is kept. */
const FORMATS = [
  /-----BEGIN [A-Z ]*PRIVATE KEY-----[\s\S]*?(?:-----END [A-Z ]*PRIVATE KEY-----|$)/g,
  /\b(?:AKIA|ASIA)[A-Z0-9]{16}\b/g,
  /\b(?:gh[pousr]_|github_pat_|glpat-|npm_|xox[abprs]-|[sr]k_(?:live|test)_|sk-)[\w-]{20,}/g,
  /\beyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]{8,}/g,
  /(:\/\/[^\s:/@]{1,200}:)[^\s/@]+(?=@)/g,
  /(\bauthorization: *(?:basic|bearer) +)[\w.~+/=-]{12,}/gi,
];

const LABELLED =
  /((?:password|passwd|passphrase|secret|token|api[_-]?key|credential)s?["']? *[=:] *["']?)([^\s"'\0]{8,})/gi;
/** What follows a label in code and in examples. */
const NOT_A_VALUE = /^[<${[(%*]|^[a-z_$][\w$]*[.(][\w$.()]*[;,]?$|^[a-z]+[;,.]?$|^\d+$/;

const LONG_WORD = /(?<![A-Za-z0-9+/])(?:(?:sha\d+-|h1:|ssh-[a-z0-9]+ )[A-Za-z0-9+/=]+|[A-Za-z0-9]{20,})/g;

/** Hides known formats, labelled values and random-looking words. */
export function redactPlain(text: string): string {
  return FORMATS.reduce(
    (each, format) => each.replace(format, (_, kept) => (typeof kept === "string" ? kept : "") + REDACTED),
    text,
  )
    .replace(LABELLED, (whole, label: string, value: string) =>
      NOT_A_VALUE.test(value) ? whole : label + REDACTED,
    )
    .replace(LONG_WORD, (word) => (looksRandom(word) ? REDACTED : word));
}

/** A syllable or more, as in `Connection`, `use` or `Http`. Random letters soon break this pattern. */
const PRONOUNCEABLE = /[A-Z]?[a-z]{3,}|[A-Z][a-z]{2}|^[a-z]+/g;

/** Hashes and public keys are in one case, or say what they are. An identifier is made of words. */
function looksRandom(word: string): boolean {
  if (/[-: ]/.test(word) || !/[a-z]/.test(word) || !/[A-Z]/.test(word)) return false;
  const words = (word.match(PRONOUNCEABLE) ?? []).filter(
    (each) => !/[^aeiouy]{5}|q[^u]|[jvxz][^aeiouy]{2}/i.test(each) && /[aeiouy]|^.{1,4}$/i.test(each),
  );
  const share = (part: string) => part.length / word.length;
  return share(words.join("")) < 0.8 || share(word.replace(/[^aeiouy]/gi, "")) < 0.22;
}
