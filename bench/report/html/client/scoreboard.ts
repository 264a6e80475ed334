import type { PageData, PageFigure } from "../data.ts";
import { h } from "./dom.ts";

export function scoreboard({ board: { headings, rows, notes, meanings } }: PageData): HTMLElement {
  const head = h(
    "tr",
    {},
    ["Subject", ...headings].map((name) => h("th", { scope: "col" }, name)),
  );
  const body = rows.map(({ subject, detail, figures, counts }) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, subject, " ", h("span", { class: "soft" }, detail.join(" "))),
      figures.map(figure),
      counts.map((count) => h("td", { class: "soft" }, count)),
    ),
  );
  return h(
    "section",
    {},
    h("h2", {}, "Scoreboard"),
    h("p", {}, notes.join(" ")),
    h(
      "div",
      { class: "scroll" },
      h("table", { class: "scores" }, h("thead", {}, head), h("tbody", {}, body)),
    ),
    h("p", { class: "soft" }, meanings),
  );
}

function figure({ text: [value, range], share }: PageFigure): HTMLElement {
  const bar =
    share !== null &&
    h("span", { class: "bar", "aria-hidden": "true" }, h("span", { style: `width: ${share * 100}%` }));
  return h("td", {}, bar, value, range && h("small", {}, range));
}
