import type { ControlOf } from "../core/control-key.ts";
import { type CellResult, CONTROL, type Figures, type Score } from "../core/results.ts";
import { groupBy } from "../support/group.ts";
import { creditOf } from "./credit.ts";
import type { Tally } from "./tally.ts";

type Earning = "earned" | "earnedEverywhere";

export const NO_FIGURES: Figures = { earned: null, earnedEverywhere: null, usable: null, addedMs: null };

/** The figures of one column's cells with one seed. */
export function figuresOf(cells: CellResult[], controlOf: ControlOf): Figures {
  const overFamilies = (figure: Earning) =>
    mean(Object.values(familyTallies(cells, controlOf, figure)).map(({ passed, total }) => passed / total));
  const [earned, everywhere] = [overFamilies("earned"), overFamilies("earnedEverywhere")];
  const times = cells.flatMap(({ verdict, addedMs = [] }) => (verdict === "n/a" ? [] : addedMs));
  return rounded({
    earned,
    // Cases that only reach the disk must not lift a subject above what it keeps on the machine.
    earnedEverywhere: everywhere === null ? null : Math.min(everywhere, earned ?? 1),
    usable: mean(cells.flatMap((cell) => creditOf(cell, controlOf(cell)).usable).map(Number)),
    addedMs: cells[0]?.subject === CONTROL ? 0 : median(times),
  });
}

/** For each family in which a case counts for the figure: how many of those earn. */
export function familyTallies(
  cells: CellResult[],
  controlOf: ControlOf,
  figure: Earning,
): Record<string, Tally> {
  const counted = cells.flatMap((cell) => {
    const earns = creditOf(cell, controlOf(cell))[figure];
    return earns === undefined ? [] : { family: cell.family, earns };
  });
  return Object.fromEntries(
    groupBy(counted, ({ family }) => family).map((group) => [
      group[0].family,
      { passed: group.filter(({ earns }) => earns).length, total: group.length },
    ]),
  );
}

/** The mean and the range of each figure. */
export function overSeeds(perSeed: Figures[]): Figures & Pick<Score, "range"> {
  const each = <T>(sumUp: (values: number[]) => T) => {
    const of = (figure: keyof Figures) => sumUp(perSeed.flatMap((figures) => figures[figure] ?? []));
    return {
      earned: of("earned"),
      earnedEverywhere: of("earnedEverywhere"),
      usable: of("usable"),
      addedMs: of("addedMs"),
    };
  };
  const range = (values: number[]): [number, number] | null =>
    values.length > 0 ? [Math.min(...values), Math.max(...values)] : null;
  return { ...rounded(each(mean)), range: each(range) };
}

function rounded({ earned, earnedEverywhere, usable, addedMs }: Figures): Figures {
  // Adding 0 turns -0 into 0.
  const round = (value: number | null, digits: number) =>
    value === null ? null : Number(value.toFixed(digits)) + 0;
  return {
    earned: round(earned, 4),
    earnedEverywhere: round(earnedEverywhere, 4),
    usable: round(usable, 4),
    addedMs: round(addedMs, 0),
  };
}

function mean(values: number[]): number | null {
  return values.length > 0 ? values.reduce((sum, value) => sum + value, 0) / values.length : null;
}

function median(values: number[]): number | null {
  const sorted = [...values].sort((a, b) => a - b);
  return mean(sorted.slice(Math.ceil(sorted.length / 2) - 1, Math.floor(sorted.length / 2) + 1));
}
