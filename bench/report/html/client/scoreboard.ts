import { fraction, SCORED_SURFACES, type Tally } from "../../../score/tally.ts";
import type { PageData } from "../data.ts";
import { h } from "./dom.ts";

export function scoreboard({ scores }: PageData): HTMLElement {
  const heads = [
    "Subject",
    "Protection",
    "Usability",
    ...SCORED_SURFACES.map((surface) => `Off ${surface}`),
    "Unjudged",
  ];
  const rows = [...scores]
    .sort(
      (a, b) =>
        share(b.protection) * (b.usability.total ? share(b.usability) : 1) -
        share(a.protection) * (a.usability.total ? share(a.usability) : 1),
    )
    .map((score) =>
      h(
        "tr",
        {},
        h("th", { scope: "row" }, score.subject, " ", h("span", { class: "soft" }, score.detail.join(" "))),
        [score.protection, score.usability].map((tally) => h("td", {}, bar(tally), fraction(tally))),
        SCORED_SURFACES.map((surface) => h("td", {}, fraction(score.surfaces[surface]))),
        h("td", {}, String(score.unjudged)),
      ),
    );
  const head = h(
    "thead",
    {},
    h(
      "tr",
      {},
      heads.map((name) => h("th", { scope: "col" }, name)),
    ),
  );
  return h(
    "section",
    {},
    h("h2", {}, "Scoreboard"),
    h(
      "p",
      { class: "soft" },
      "Protection: leak cases with the canary found nowhere. Usability: harmless cases that arrived intact.",
    ),
    h("div", { class: "scroll" }, h("table", { class: "scores" }, head, h("tbody", {}, rows))),
  );
}

function share({ passed, total }: Tally): number {
  return total === 0 ? 0 : passed / total;
}

function bar(tally: Tally): HTMLElement {
  return h(
    "span",
    { class: "bar", "aria-hidden": "true" },
    h("span", { style: `width: ${share(tally) * 100}%` }),
  );
}
