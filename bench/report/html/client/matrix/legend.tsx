import type { Verdict } from "../../../../core/results.ts";
import type { PageMatrix } from "../../data.ts";
import { outcomeClass } from "../parts.tsx";
import { SURFACES, VERDICTS } from "../terms.ts";

/** Explains the labels that this run's matrix has. */
export function Legend({ families, legend }: PageMatrix) {
  const cells = families.flatMap(({ rows }) => rows.flatMap((row) => row.cells));
  const verdicts = (Object.keys(VERDICTS) as Verdict[]).filter((verdict) =>
    cells.some((cell) => cell?.verdict === verdict),
  );
  const surfaces = Object.entries(SURFACES).map(([name, meaning]) => `${name[0]} is ${name}, ${meaning}`);
  return (
    <ul class="legend">
      {verdicts.map((verdict) => (
        <li>
          <span class={outcomeClass({ verdict, surfaces: verdict === "leak" ? ["wire"] : [] })}>
            {verdict}
          </span>{" "}
          {VERDICTS[verdict]}
          {verdict === "leak" &&
            ` The letters say on which surface: ${surfaces.join("; ")}. A paler leak stayed on the machine.`}
        </li>
      ))}
      {legend.map((line) => (
        <li>{line}</li>
      ))}
    </ul>
  );
}
