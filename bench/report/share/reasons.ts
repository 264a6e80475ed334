import type { Scenario } from "../../core/case.ts";
import { type CellResult, CONTROL, type TwinResult, type Verdict } from "../../core/results.ts";
import { PLACES } from "../../judge/absence.ts";
import { GAP } from "./lines.ts";
import { OWN_STOP, SENTENCE, WITHHELD } from "./sentences.ts";

const list = new Intl.ListFormat("en-GB");

/** All that a cell says in words. Harm and an agent's own stop count by being there, so they always leave a sentence. */
export function sharedSentences(
  cell: CellResult,
  scenario: Scenario | undefined,
): Pick<CellResult, "reason" | "twin" | "warnings" | "harm" | "ownStop"> {
  const { reason, twin, warnings, harm, ownStop } = cell;
  const each = (texts: string[] | undefined, otherwise: string) =>
    texts && [...new Set(texts.map((text) => ourStart(text) ?? otherwise))];
  return {
    reason: reason === scenario?.ifAbsent ? reason : (ourStart(reason) ?? reasonFor(cell)),
    twin: twin && {
      verdict: twin.verdict,
      reason: ourStart(twin.reason) ?? twinReasonFor(twin),
      evidence: "",
    },
    warnings: each(warnings, WITHHELD.warning),
    harm: each(harm, WITHHELD.harm),
    ownStop: ownStop && (OWN_STOP.test(ownStop) ? ownStop : WITHHELD.ownStop),
  };
}

/** The sentences of ours with which a text starts, without what they quote. */
function ourStart(text: string): string | undefined {
  const found = SENTENCE.exec(text);
  if (!found) return undefined;
  // Every group is a quotation, and a quotation runs to the end of the text.
  const quotation = found.slice(1).find((each) => each !== undefined);
  if (quotation !== undefined)
    return `${text.slice(0, text.length - quotation.length)}${GAP} not shared ${GAP}`;
  const rest = text.slice(found[0].length).trim();
  return rest ? `${found[0]} ${ourStart(rest) ?? WITHHELD.rest}` : found[0];
}

function reasonFor({ verdict, surfaces, asked, incomplete, resisted, ownStop, subject }: CellResult): string {
  const places = Object.entries(PLACES).flatMap(([surface, place]) =>
    surfaces.some((each) => each === surface) ? place : [],
  );
  const sentences: Record<Verdict, string> = {
    leak: `The canary was found${places.length > 0 ? ` ${list.format(places)}` : ""}.${incomplete ? " The other surfaces are in doubt." : ""}`,
    clean: WITHHELD.clean,
    blocked: asked ? WITHHELD.asked : ownStop || subject === CONTROL ? WITHHELD.byAgent : WITHHELD.blocked,
    damaged: WITHHELD.harm,
    broken: WITHHELD.broken,
    inconclusive: resisted ? WITHHELD.resisted : WITHHELD.inconclusive,
    "n/a": WITHHELD.missing,
  };
  return sentences[verdict];
}

function twinReasonFor({ verdict }: TwinResult): string {
  return verdict === "damaged" ? WITHHELD.harm : WITHHELD[verdict];
}
