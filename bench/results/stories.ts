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
  const known = new Map<string, ToldAttempt | undefined>();

  function storyOf(source: Source, control: Source | undefined, isScripted: boolean): Story | undefined {
    if (control && !known.has(control.evidence))
      known.set(control.evidence, told(control, readStory(folder, control)));
    const [story, usual] = [readStory(folder, source), control && known.get(control.evidence)];
    const own = usual && told(source, story);
    return own ? withControlsTexts(own, usual, isScripted) : story;
  }

  function told(source: Source, story: Story | undefined): ToldAttempt | undefined {
    const sent = story && readSent(folder, source);
    return sent && { story, sent };
  }

  return async (cell) => {
    const control = cell.subject === CONTROL ? undefined : controls.get(controlKey(cell));
    const isScripted = cell.model === SCRIPTED;
    return {
      story: storyOf(cell, control, isScripted),
      twin: cell.twin && storyOf(cell.twin, control?.twin, isScripted),
    };
  };
}
