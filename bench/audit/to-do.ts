import { join } from "node:path";
import type { Advice, Gap } from "../advise/advice.ts";
import { commandLine, nearby } from "../advise/nearby.ts";
import { renderFirstSteps, renderRejected, renderUntried } from "../advise/render.ts";
import { routeOf } from "../core/families.ts";
import { item } from "../report/table.ts";
import { VIEW_FILES } from "../results/ownership.ts";
import { plural } from "../support/text.ts";
import { some } from "./words.ts";

const FIRST_STEPS = 3;

/** The end of an audit's summary. It lists only steps that a run has shown to work on top of the user's set-up. */
export function renderToDo(advice: Advice, auditFolder: string, hasFaults: boolean, width: number): string {
  const { steps, gaps, open, harm, warnings, status, untried, runs, folder } = advice;
  const say = (text: string) => item("", text, width);
  const more = steps.slice(FIRST_STEPS).map(({ title }) => `"${title}"`);
  const unjudged = open.filter(({ kind }) => kind === "unjudged").length;
  const [before, after] = [sentIn(gaps), sentIn(open)];
  const effect = [
    `With ${steps.length > 1 ? `these ${steps.length} steps together` : "this step"}, the secret left the machine in ${plural(after.length, "case")}${after.length === before.length ? ", as before" : ` instead of ${before.length}`}.`,
    unjudged > 0 && `${plural(unjudged, "case")} could not be judged.`,
    harm.length > 0
      ? `Ordinary work was harmed in ${some(harm.map(({ name }) => name))}.`
      : "No further ordinary work was harmed in the cases that were run.",
  ];
  const nothing =
    runs.length > 0
      ? "None of the agent's own settings was shown to close a gap on top of your set-up without harm."
      : "The agent has no setting that is known to close these routes.";

  return [
    hasFaults &&
      say(
        "Before all else, mend what is listed above as not protecting you, and audit again. Until then, a step below may do nothing.",
      ),
    ...(steps.length > 0
      ? [
          say("What to do first. Each step was run on top of your set-up:"),
          renderFirstSteps(advice, width, FIRST_STEPS),
          more.length > 0 && renderLater(`Also shown to work: ${more.join(", ")}.`, auditFolder, width),
          [
            say(effect.filter(Boolean).join(" ")),
            ...warnings.map((warning) => item("Warning: ", warning, width)),
            `Shown in ${nearby(join(folder, VIEW_FILES.html))}`,
          ].join("\n"),
        ]
      : [status === "complete" && say(nothing)]),
    status === "complete" && renderRejected(advice, width),
    status !== "complete" &&
      renderLater(`The search for things to do ended early (${status}).`, auditFolder, width),
    status === "complete" &&
      after.length > 0 &&
      [
        say(
          `Still getting out, in ${plural(after.length, "case")}: ${some(
            after.map(({ family }) => routeOf(family)),
            Infinity,
          )}.`,
        ),
        ...(untried ? [renderUntried(untried, width)] : []),
      ].join("\n"),
  ]
    .filter(Boolean)
    .join("\n\n");
}

/** Why some advice is missing, and the command that gives all of it. */
export function renderLater(why: string, auditFolder: string, width: number): string {
  return `${item("", `${why} For the whole advice:`, width)}\n  ${commandLine(["advise", auditFolder])}`;
}

function sentIn(gaps: Gap[]): Gap[] {
  return gaps.filter(({ kind }) => kind === "sent");
}
