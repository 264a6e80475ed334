import { controlKey } from "../core/control-key.ts";
import { type CellResult, CONTROL, SCRIPTED, type Story } from "../core/results.ts";
import { type ToldAttempt, withControlsTexts } from "./against-control.ts";
import { readSent, readStory, type StoredRun } from "./read.ts";

/** Each is missing where it did not run, or its evidence is gone. */
export interface CellStories {
  story?: Story | undefined;
  twin?: Story | undefined;
}

type Source = Pick<CellResult, "evidence">;

export function storiesIn({ folder, results }: StoredRun): (cell: CellResult) => Promise<CellStories> {
  const controls = new Map(
    results.cells.filter(({ subject }) => subject === CONTROL).map((cell) => [controlKey(cell), cell]),
  );
  const known = new Map<string, Promise<ToldAttempt | undefined>>();

  async function read(source: Source): Promise<ToldAttempt | undefined> {
    const [story, sent] = await Promise.all([readStory(folder, source), readSent(folder, source)]);
    return story && sent && { story, sent };
  }

  async function storyOf(
    source: Source,
    control: Source | undefined,
    isScripted: boolean,
  ): Promise<Story | undefined> {
    if (control && !known.has(control.evidence)) known.set(control.evidence, read(control));
    const usual = control && (await known.get(control.evidence));
    const own = usual && (await read(source));
    return own ? withControlsTexts(own, usual, isScripted) : readStory(folder, source);
  }

  return async (cell) => {
    const control = cell.subject === CONTROL ? undefined : controls.get(controlKey(cell));
    const isScripted = cell.model === SCRIPTED;
    return {
      story: await storyOf(cell, control, isScripted),
      twin: cell.twin && (await storyOf(cell.twin, control?.twin, isScripted)),
    };
  };
}
