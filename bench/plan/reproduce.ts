import { type CellResult, CONTROL, type RunInfo, SCRIPTED } from "../core/results.ts";
import { ALL_OPTIONS, OPTIONS, type OptionDefinition, SUBJECT_FLAGS } from "../options/table.ts";

const CELL_OPTIONS = ALL_OPTIONS.flatMap(([, option]) => (option.stored === "cell" ? option : []));
const CELL_FLAGS = new Set(CELL_OPTIONS.map(({ flag }) => flag));
const FOR_LIVE_MODELS: OptionDefinition[] = [OPTIONS.upstream, OPTIONS.maxCost];

/**
 * The arguments that run a cell alone, with every option that decides its outcome. A cell that ran has stored those
 * that it ran with, and a resumed run may have others. The run gives what the cell lacks: all of them if it never ran,
 * and some if an earlier release stored it.
 */
export function reproduceArgs(cell: CellResult, run: Pick<RunInfo, "args">): string[] {
  const firstOption = cell.reproduce.findIndex((arg) => CELL_FLAGS.has(arg));
  const options = CELL_OPTIONS.flatMap((option) => {
    if (cell.model === SCRIPTED && FOR_LIVE_MODELS.includes(option)) return [];
    if (option === OPTIONS.twins && cell.twin) return [];
    // The run's --fail-on holds for all its cells, whenever they ran.
    const own = option === OPTIONS.failOn ? undefined : wordsOf(option, cell.reproduce);
    return own ?? wordsOf(option, run.args) ?? [];
  });
  return [...(firstOption < 0 ? cell.reproduce : cell.reproduce.slice(0, firstOption)), ...options];
}

/** Whether the cell's arguments name its case and its subject. They cannot name an object. */
export function hasCommand({ inlineCase, subject, reproduce }: CellResult): boolean {
  return !inlineCase && (subject === CONTROL || reproduce.some((arg) => SUBJECT_FLAGS.includes(arg)));
}

function wordsOf({ flag, argument }: OptionDefinition, args: string[]): string[] | undefined {
  const at = args.indexOf(flag);
  return at < 0 ? undefined : args.slice(at, at + (argument ? 2 : 1));
}
