import type { PageData } from "../data.ts";
import { h } from "./dom.ts";

/** An empty value lets everything through. */
export interface Filter {
  search: string;
  family: string;
  subject: string;
  verdict: string;
  surface: string;
  changed: boolean;
}

/** Calls `apply` at once, and again after each change. */
export function filterBar({ rows, columns }: PageData, apply: (filter: Filter) => void): HTMLElement {
  const cells = rows.flatMap((row) => row.cells.flatMap((cell) => cell ?? []));
  const select = (values: string[]) =>
    h(
      "select",
      {},
      h("option", { value: "" }, "all"),
      [...new Set(values)].map((value) => h("option", { value }, value)),
    );
  const search = h("input", { type: "search" });
  const family = select(rows.map((row) => row.family));
  const subject = select(columns.map(([name = ""]) => name));
  const verdict = select(cells.map((cell) => cell.verdict));
  const surface = select(cells.flatMap((cell) => cell.surfaces));
  const changed = h("input", { type: "checkbox" });

  const bar = h(
    "div",
    { class: "filters", role: "search" },
    Object.entries({
      Search: search,
      Family: family,
      Subject: subject,
      Verdict: verdict,
      Surface: surface,
    }).map(([name, control]) => {
      control.id = `filter-${name.toLowerCase()}`;
      return h("span", {}, h("label", { for: control.id }, name), " ", control);
    }),
    cells.some((cell) => cell.change) && h("label", {}, changed, " Differences only"),
  );
  const update = () =>
    apply({
      search: search.value.trim().toLowerCase(),
      family: family.value,
      subject: subject.value,
      verdict: verdict.value,
      surface: surface.value,
      changed: changed.checked,
    });
  bar.addEventListener("input", update);
  update();
  return bar;
}
