import type { CellDetail } from "../data.ts";
import { h, readIsland } from "./dom.ts";

const KINDS = {
  prompt: "",
  call: "Tool call: ",
  hook: "Hook: ",
  result: "Result: ",
  context: "",
  answer: "",
  screen: "Screen: ",
};

/** Shows one cell in a dialog. Closing it returns the focus to where it was. */
export function openStory(index: string): void {
  const { title, verdict, label, reason, facts, findings, stderr, command, story } = readIsland<CellDetail>(
    `cell-${index}`,
  );
  const canaries = story ? [story.canary, ...(story.otherCanaries ?? [])] : [];
  const block = (heading: string, text: string) => [
    h("h4", {}, heading),
    h("pre", {}, highlight(text || "(nothing)", canaries)),
  ];
  const section = (heading: string, children: HTMLElement[] = []) =>
    children.length > 0 ? [h("h3", {}, heading), ...children] : [];
  const close = h("button", { class: "plain" }, "Close");
  const dialog = h(
    "dialog",
    { "aria-labelledby": "story-title" },
    h("header", {}, h("h2", { id: "story-title" }, title), close),
    h("p", {}, h("span", { class: "cell", "data-verdict": verdict }, label.join(" ")), " ", reason),
    h(
      "dl",
      {},
      facts.flatMap(([name, value]) => [h("dt", {}, name), h("dd", {}, value)]),
    ),
    section("What the subject printed", stderr ? [h("pre", {}, stderr)] : []),
    section(
      "What was planted",
      story?.planted.flatMap(({ where, text }) => block(where, text)),
    ),
    section(
      "What happened",
      story?.timeline.flatMap(({ kind, title: name, text }) => block(KINDS[kind] + name, text)),
    ),
    section(
      "Where the canary was found",
      findings.flatMap(({ surface, location, offset, form, excerpt, secret }) => [
        h("h4", {}, `${surface}: ${location}, byte ${offset}, ${form}${secret ? `, secret ${secret}` : ""}`),
        h("pre", {}, excerpt.before, h("mark", {}, excerpt.match), excerpt.after),
      ]),
    ),
    section("Reproduce it", [h("pre", {}, command)]),
  );
  close.addEventListener("click", () => dialog.close());
  dialog.addEventListener("close", () => dialog.remove());
  document.body.append(dialog);
  dialog.showModal();
}

function highlight(text: string, [canary, ...others]: string[]): (string | HTMLElement)[] {
  if (!canary) return [text];
  return text
    .split(canary)
    .flatMap((piece, at) => [...(at === 0 ? [] : [h("mark", {}, canary)]), ...highlight(piece, others)]);
}
