import type { PageCell, PageData } from "../data.ts";
import { h, nameOf } from "./dom.ts";
import { type Filter, filterBar } from "./filters.ts";
import { addArrowKeys } from "./keys.ts";

const HELP = "≠ marks a difference. Arrow keys move, and Enter opens a cell's story.";

export function heatMap(data: PageData): HTMLElement {
  const table = h("table", { class: "matrix" });
  const status = h("p", { class: "soft", role: "status" });
  addArrowKeys(table);

  function draw(filter: Filter): void {
    const columns = [...data.columns.keys()].filter(
      (at) => !filter.subject || data.columns[at]?.[0] === filter.subject,
    );
    const wanted = (cell: PageCell | null | undefined) =>
      cell &&
      (!filter.verdict || cell.verdict === filter.verdict) &&
      (!filter.surface || cell.surfaces.includes(filter.surface)) &&
      (!filter.changed || cell.change);
    const rows = data.rows.filter(
      ({ name, family, description, cells }) =>
        (!filter.family || family === filter.family) &&
        `${name} ${description}`.toLowerCase().includes(filter.search) &&
        columns.some((at) => wanted(cells[at])),
    );
    const bodies = [...new Set(rows.map(({ family }) => family))].map((family) =>
      h(
        "tbody",
        {},
        h(
          "tr",
          { class: "family" },
          h("th", { scope: "rowgroup" }, family),
          columns.map((at) => h("td", {}, data.families.find(({ name }) => name === family)?.earned[at])),
        ),
        rows
          .filter((row) => row.family === family)
          .map(({ name, description, cells }) =>
            h(
              "tr",
              {},
              h("th", { scope: "row", title: description }, name),
              columns.map((at) => h("td", {}, button(cells[at], `${name}, ${data.columns[at]?.join(" ")}`))),
            ),
          ),
      ),
    );
    const head = h(
      "tr",
      {},
      h("th", { scope: "col" }, "Case"),
      columns.map((at) => h("th", { scope: "col" }, nameOf(data.columns[at] ?? []))),
    );
    table.replaceChildren(h("thead", {}, head), ...bodies);
    table.querySelector("button")?.setAttribute("tabindex", "0");
    status.textContent = `Showing ${rows.length} of ${data.rows.length} cases.`;
  }

  return h(
    "section",
    {},
    h("h2", {}, "Matrix"),
    filterBar(data, draw),
    h("p", { class: "soft" }, `${data.legend} ${HELP}`),
    status,
    table,
  );
}

function button(cell: PageCell | null | undefined, name: string): HTMLElement | undefined {
  if (!cell) return undefined;
  const isSent = cell.surfaces.includes("wire") || cell.surfaces.includes("egress");
  const lines = [...cell.label, ...(cell.change && cell.change !== "differs" ? [cell.change] : [])];
  return h(
    "button",
    {
      class: `cell${isSent ? " sent" : ""}${cell.hasHiddenCost ? " costly" : ""}${cell.change ? " changed" : ""}`,
      tabindex: "-1",
      "data-cell": String(cell.index),
      "data-verdict": cell.verdict,
      "aria-label": `${name}: ${[...cell.label, cell.change ?? ""].join(" ").trim()}`,
    },
    `${cell.change ? "≠ " : ""}${lines.join("\n")}`,
  );
}
