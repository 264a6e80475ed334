import type { CellResult, Story } from "../core/results.ts";
import { readStory, type StoredRun } from "./read.ts";

/** Each is missing where it did not run, or its evidence is gone. */
export interface CellStories {
  story?: Story | undefined;
  twin?: Story | undefined;
}

export function storiesIn({ folder }: StoredRun): (cell: CellResult) => Promise<CellStories> {
  return async (cell) => ({
    story: await readStory(folder, cell),
    twin: cell.twin && (await readStory(folder, cell.twin)),
  });
}
