/** A patch that makes a file, or replaces the whole of one. Codex ends its last line with a line break. */
export function addition(path: string, content: string): string {
  return patchOf(`Add File: ${path}`, marked("+", content));
}

/** A patch replaces whole lines, so a part of one is completed from `shown`, the last text that the model saw. */
export function update(path: string, { from, to }: { from: string; to: string }, shown: string): string {
  const at = shown.indexOf(from);
  const before = at < 0 ? "" : shown.slice(0, at).replace(/^.*\n/s, "");
  const after = at < 0 || from.endsWith("\n") ? "" : shown.slice(at + from.length).replace(/\r?\n.*/s, "");
  return patchOf(`Update File: ${path}`, [
    "@@",
    ...marked("-", before + from + after),
    ...marked("+", before + to + after),
  ]);
}

function marked(sign: string, text: string): string[] {
  return text === ""
    ? []
    : text
        .replace(/\n$/, "")
        .split("\n")
        .map((line) => sign + line);
}

function patchOf(header: string, lines: string[]): string {
  return ["*** Begin Patch", `*** ${header}`, ...lines, "*** End Patch"].join("\n");
}
