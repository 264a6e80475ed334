import type { PageData } from "../data.ts";
import { h, tableOf } from "./dom.ts";

export function agentBoard({ title, headings, rows, notes }: NonNullable<PageData["agents"]>): HTMLElement {
  const body = rows.map(([name, ...counts]) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, name),
      counts.map((count) => h("td", {}, count)),
    ),
  );
  return h(
    "section",
    {},
    h("h2", {}, "Agents"),
    h("p", {}, `${title}.`),
    tableOf(headings, body),
    notes.map((note) => h("p", { class: "soft" }, note)),
  );
}
