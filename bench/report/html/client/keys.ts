const MOVES: Record<string, [rows: number, columns: number]> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
};

/** Makes a table of buttons one stop for Tab, inside which the arrow keys move. */
export function addArrowKeys(table: HTMLTableElement): void {
  table.addEventListener("focusin", ({ target }) => {
    table.querySelector('[tabindex="0"]')?.setAttribute("tabindex", "-1");
    if (target instanceof HTMLElement) target.tabIndex = 0;
  });
  table.addEventListener("keydown", (event) => {
    const move = MOVES[event.key];
    const from = event.target instanceof Element && event.target.closest("td");
    if (!move || !from) return;
    event.preventDefault();
    let [row, column] = [from.closest("tr")?.rowIndex ?? 0, from.cellIndex];
    for (;;) {
      [row, column] = [row + move[0], column + move[1]];
      const cell = table.rows[row]?.cells[column];
      const button = cell?.querySelector("button");
      if (!cell || button) return button?.focus();
    }
  });
}
