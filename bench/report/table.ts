import Table from "cli-table3";

/** A table without rules between its rows. Cells may hold line breaks and colour. */
export function drawTable(head: string[], rows: string[][]): string {
  const table = new Table({ head, style: { head: [], border: [], compact: true } });
  table.push(...rows);
  return table.toString();
}

/** Breaks a text into lines of at most `width`, at a space, `-` or `+` where it can. */
export function wrap(text: string, width: number): string[] {
  const lines: string[] = [];
  let rest = text;
  while (rest.length > width) {
    const breakAfter = (marks: string[]) =>
      Math.max(...marks.map((mark) => rest.lastIndexOf(mark, width - 1) + 1));
    const cut = rest.lastIndexOf(" ", width) + 1 || breakAfter(["+"]) || breakAfter(["-", "_", "/"]) || width;
    lines.push(rest.slice(0, cut).trimEnd());
    rest = rest.slice(cut);
  }
  return [...lines, rest];
}

/** Splits columns, given by their widths, into as many tables as it takes for each to fit. */
export function fitColumns(widths: number[], room: number): number[][] {
  const tables: number[][] = [];
  let left = 0;
  for (const [index, width] of widths.entries()) {
    if (width + 3 > left) {
      tables.push([]);
      left = room;
    }
    tables.at(-1)?.push(index);
    left -= width + 3;
  }
  return tables;
}
