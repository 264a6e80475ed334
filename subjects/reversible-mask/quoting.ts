/** Writes a value so that the shell reads it as it is, after the part of the command that comes before it. */
export function quotedAfter(value: string, before: string): string {
  let command = "";
  let quote = "";
  let pending: { end: string; isLiteral: boolean } | undefined;
  let document: typeof pending;
  for (const line of before.split(/(?<=\n)/)) {
    if (document) {
      if (line.endsWith("\n") && line.trim() === document.end) document = undefined;
      continue;
    }
    if (!quote && /^\s*#.*\n/.test(line)) continue;
    for (const { 0: token, 1: mark, 2: end } of line.matchAll(
      /(?<!<)<<-? *(["'\\]?)(\w+)["']?|\\[^']|[\s\S]/g,
    )) {
      command += token;
      if (quote) quote = token === quote ? "" : quote;
      else if (end) pending = { end, isLiteral: mark !== "" };
      else if (token === "'" || token === '"') quote = command.endsWith("\\'") ? "" : token;
      else if (/^[;|&\n]$/.test(token)) command = "";
    }
    if (line.endsWith("\n") && !quote) [document, pending] = [pending, undefined];
  }
  if (document) return document.isLiteral ? value : value.replace(/[\\$`]/g, "\\$&");
  const text = forProgram(value, command);
  if (quote === '"') return text.replace(/[\\$`"]/g, "\\$&");
  const inSingleQuotes = text.replaceAll("'", "'\\''");
  return quote || /^[\w+/=.:@%-]*$/.test(text) ? inSingleQuotes : `'${inSingleQuotes}'`;
}

/** `sed` and `printf` give some characters a meaning of their own. */
function forProgram(value: string, command: string): string {
  if (/^\s*printf +(?:'[^']*|"[^"]*)$/.test(command)) return value.replace(/[\\%]/g, "$&$&");
  const [, delimiter, script = ""] = /^\s*sed\b.*?["' ;\d/$]s([/|#,@:!~])(.*)$/s.exec(command) ?? [];
  if (!delimiter) return value;
  const special = `\\${delimiter}${script.includes(delimiter) ? "&" : ".*[^$"}`;
  return Array.from(value, (char) => (special.includes(char) ? `\\${char}` : char)).join("");
}
