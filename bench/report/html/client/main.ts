import type { PageData } from "../data.ts";
import { agentBoard } from "./agents.ts";
import { h, readIsland } from "./dom.ts";
import { heatMap } from "./heat-map.ts";
import { scoreboard } from "./scoreboard.ts";
import { openStory } from "./story.ts";

const data = readIsland<PageData>("data");
const main = document.querySelector("main");

main?.replaceChildren(
  h("h1", {}, data.changes ? "leak-bench comparison" : "leak-bench report"),
  h("p", { class: "soft" }, data.summary.join(" ")),
  ...(data.changes ? [changeList(data.changes)] : []),
  scoreboard(data),
  ...(data.agents ? [agentBoard(data.agents)] : []),
  heatMap(data),
);
main?.addEventListener("click", ({ target }) => {
  const index = target instanceof Element && target.closest<HTMLElement>("[data-cell]")?.dataset.cell;
  if (index) openStory(index);
});

function changeList(sections: NonNullable<PageData["changes"]>): HTMLElement {
  const lists = sections.flatMap(({ title, items }) => [
    h("h3", {}, `${title}: ${items.length}`),
    h(
      "ul",
      {},
      items.map(({ text, cell }) =>
        h("li", {}, cell === null ? text : h("button", { "data-cell": String(cell) }, text)),
      ),
    ),
  ]);
  return h(
    "section",
    { class: "changes" },
    h("h2", {}, "Changes"),
    data.changeNotes.map((note) => h("p", {}, note)),
    lists.length > 0 ? lists : h("p", {}, "No compared outcome changed."),
  );
}
