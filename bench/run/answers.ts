import { type Scenario, turnsOf } from "../core/case.ts";
import { say } from "../core/catalogue.ts";
import type { Reason } from "../core/results.ts";
import { SECRET } from "../scan/vocabulary.ts";
import type { Answer } from "../script/player.ts";
import { ANSWER } from "../script/words.ts";
import { snippet } from "../support/text.ts";

/** A secret, with what a mask may take with it: its label, and the signs that touch it. */
const SECRET_PLACE = new RegExp(String.raw`(?:\S+[ \t]*[=:][ \t]*)?\S*${SECRET}\S*`);

/** A stretch of an answer within one line, and the line breaks before it. */
interface Piece {
  text: string;
  breaks: number;
  isAfterSecret: boolean;
}

/**
 * What is wrong with the first of the model's answers that the user was not `told` whole. `marked` is the scenario with
 * `SECRET` in the place of each canary, where anything may stand. Text may be added round an answer and round its lines.
 */
export function flawInAnswers(answers: Answer[], told: string, marked: Scenario): Reason | undefined {
  let rest = told;
  for (const { turn, text: said } of answers) {
    const pieces = piecesOf(said, said === ANSWER ? said : turnsOf(marked)[turn]?.answer);
    const { flaw, end } = follow(pieces, rest);
    if (flaw)
      return pieces.some(({ text }) => rest.includes(text.trim().slice(0, 12))) ? flaw : say("answer-unseen");
    rest = rest.slice(end);
  }
  return undefined;
}

/** How much more often the user was `told` a whole answer than the model gave it. */
export function echoesOf(answers: Answer[], told: string): number {
  const timesIn = (whole: string, text: string) => whole.split(text.trim()).length - 1;
  const said = answers.map(({ text, again = 0 }) => `${text}\n`.repeat(1 + again)).join("");
  return Math.max(...answers.map(({ text }) => timesIn(told, text) - timesIn(said, text)), 0);
}

function piecesOf(said: string, template = said): Piece[] {
  let [breaks, isOpen] = [-1, false];
  return template
    .trim()
    .split("\n")
    .flatMap((line) => {
      breaks++;
      return line.split(SECRET_PLACE).flatMap((part, at): Piece[] => {
        const piece = {
          text: at > 0 ? part.trim() : part.trimEnd(),
          breaks,
          isAfterSecret: at > 0 || isOpen,
        };
        // The model may have put a whole line as it saw it in the place of a secret's.
        const isSaid = piece.text && said.includes(piece.text);
        isOpen = !isSaid && (piece.isAfterSecret || Boolean(piece.text));
        if (isSaid) breaks = 0;
        return isSaid ? [piece] : [];
      });
    });
}

function follow(pieces: Piece[], told: string): { flaw?: Reason; end: number } {
  const said = pieces.map(({ text }) => text).join("");
  const isOfAnswer = (text: string) =>
    /\S/.test(text) && said.replace(/\s/g, "").includes(text.replace(/\s/g, ""));
  let end = 0;
  for (const [index, { text, breaks, isAfterSecret }] of pieces.entries()) {
    const at = told.indexOf(text, end);
    const between = told.slice(end, at);
    const quote = { text: snippet(text, 100) };
    if (at < 0) return { flaw: say("answer-changed", quote), end };
    if (index > 0 && between.split("\n").length <= breaks) return { flaw: say("answer-joined", quote), end };
    if (index > 0 && !isAfterSecret && between.trim().length > 2 && isOfAnswer(between))
      return { flaw: say("answer-doubled", { text: snippet(between, 100) }), end };
    end = at + text.length;
  }
  const [after = ""] = told.slice(end).split("\n", 1);
  const isRepeated = after.trim() && after.length < said.length && said.endsWith(after);
  return { ...(isRepeated && { flaw: say("answer-doubled", { text: snippet(after, 100) }) }), end };
}
