import type { PageData, PageFigure } from "../data.ts";
import { h, tableOf } from "./dom.ts";

export function scoreboard({ board: { headings, rows, aims, notes, meanings } }: PageData): HTMLElement {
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
    tableOf(["Subject", ...headings], body),
    h("p", { class: "soft" }, meanings),
    aims.length > 0 &&
      h(
        "details",
        {},
        h("summary", {}, "What each subject sets out to do"),
        h(
          "ul",
          {},
          aims.map(([subject, aim]) => h("li", {}, h("b", {}, subject), `: ${aim}`)),
        ),
      ),
  );
}

function figure({ text: [value, range], share }: PageFigure): HTMLElement {
  const bar =
    share !== null &&
    h("span", { class: "bar", "aria-hidden": "true" }, h("span", { style: `width: ${share * 100}%` }));
  return h("td", {}, bar, value, range && h("small", {}, range));
}
