// Together these make a table of links one stop for Tab, inside which the arrow keys move.

const MOVES: Record<string, [rows: number, columns: number]> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
};

export function makeTabStop(link: EventTarget | null | undefined): void {
  if (!(link instanceof HTMLAnchorElement)) return;
  link.closest("table")?.querySelector('a[tabindex="0"]')?.setAttribute("tabindex", "-1");
  link.tabIndex = 0;
}

export function moveFocus(event: KeyboardEvent): void {
  const move = MOVES[event.key];
  const from = event.target instanceof Element && event.target.closest("td");
  // Alt with an arrow is the browser's Back.
  if (!move || !from || event.altKey || event.metaKey) return;
  event.preventDefault();
  let [row, column] = [from.closest("tr")?.rowIndex ?? 0, from.cellIndex];
  for (;;) {
    [row, column] = [row + move[0], column + move[1]];
    const cell = from.closest("table")?.rows[row]?.cells[column];
    const link = cell?.querySelector("a");
    link?.focus();
    if (!cell || link) return;
  }
}
