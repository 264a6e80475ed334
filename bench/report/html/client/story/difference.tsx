import { diffArrays, diffLines } from "diff";
import type { Story } from "../../../../core/results.ts";
import { Marked, splitAt } from "./text.tsx";

type Props = NonNullable<Story["timeline"][number]["filtered"]> & { secrets: string[] };

/** The lines that the subject changed, with the changed words of each stressed. */
export function Difference({ before, after, fromControl, secrets }: Props) {
  const hunks = diffLines(before, after);
  const wordsOf = (text: string) =>
    splitAt(text, secrets).flatMap((piece, at) =>
      at % 2 === 1 ? piece : (piece.match(/[\p{L}\p{N}_]+|./gsu) ?? []),
    );
  /** `hunk`, with the words stressed that `other` lacks. */
  const stressed = (hunk: string, other: string) =>
    diffArrays(wordsOf(other), wordsOf(hunk)).map(({ value, added, removed }) => {
      const text = <Marked text={value.join("")} secrets={secrets} />;
      return !removed && (added ? <b>{text}</b> : text);
    });
  return (
    <div class="difference">
      <small>
        − {fromControl ? "what the model gets with no filter" : "before the filter"}, + what reached the model
      </small>
      <pre>
        {hunks.map(({ value, added, removed }, at) => {
          const [previous, next] = [hunks[at - 1], hunks[at + 1]];
          if (removed) return <del>{stressed(value, next?.added ? next.value : "")}</del>;
          if (added) return <ins>{stressed(value, previous?.removed ? previous.value : "")}</ins>;
          return (
            <span>
              <Marked text={value} secrets={secrets} />
            </span>
          );
        })}
        {!after && <ins>(nothing)</ins>}
      </pre>
    </div>
  );
}
