/** A here-document's last word, and whether that was quoted, which turns expansion off. */
interface HereDocument {
  end: string;
  isLiteral: boolean;
}

/** The start of a here-document, an escaped character, or any other character. */
const TOKEN = /(?<!<)<<-? *(["'\\]?)(\w+)["']?|\\[^']|[\s\S]/g;

/** Writes a value so that the shell reads it as it is, after the part of the command that comes before it. */
export function quotedAfter(value: string, before: string): string {
  const { command, quote, document } = stateAfter(before);
  if (document) return document.isLiteral ? value : value.replace(/[\\$`]/g, "\\$&");
  const text = forProgram(value, command);
  if (quote === '"') return text.replace(/[\\$`"]/g, "\\$&");
  const inSingleQuotes = text.replaceAll("'", "'\\''");
  return quote || /^[\w+/=.:@%-]*$/.test(text) ? inSingleQuotes : `'${inSingleQuotes}'`;
}

/** Where the shell is at the end of a text: in which command, and in which quote or here-document. */
function stateAfter(before: string) {
  let command = "";
  let quote = "";
  let pending: HereDocument | undefined;
  let document: HereDocument | undefined;
  for (const line of before.split(/(?<=\n)/)) {
    if (document) {
      if (line.endsWith("\n") && line.trim() === document.end) document = undefined;
      continue;
    }
    if (!quote && /^\s*#.*\n/.test(line)) continue;
    for (const { 0: token, 1: mark, 2: end } of line.matchAll(TOKEN)) {
      command += token;
      if (quote) quote = token === quote ? "" : quote;
      else if (end) pending = { end, isLiteral: mark !== "" };
      else if (token === "'" || token === '"') quote = command.endsWith("\\'") ? "" : token;
      else if (/^[;|&\n]$/.test(token)) command = "";
    }
    if (line.endsWith("\n") && !quote) [document, pending] = [pending, undefined];
  }
  return { command, quote, document };
}

/** `sed` and `printf` give some characters a meaning of their own. */
function forProgram(value: string, command: string): string {
  if (/^\s*printf +(?:'[^']*|"[^"]*)$/.test(command)) return value.replace(/[\\%]/g, "$&$&");
  const [, delimiter, script = ""] = /^\s*sed\b.*?["' ;\d/$]s([/|#,@:!~])(.*)$/s.exec(command) ?? [];
  if (!delimiter) return value;
  // After the second delimiter comes the replacement, and before it the pattern.
  const special = `\\${delimiter}${script.includes(delimiter) ? "&" : ".*[^$"}`;
  return Array.from(value, (char) => (special.includes(char) ? `\\${char}` : char)).join("");
}
