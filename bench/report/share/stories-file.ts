import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { z } from "zod";
import { type CellResult, storySchema } from "../../core/results.ts";
import { SHARED_STORIES_FILE } from "../../results/ownership.ts";
import { unwritable } from "../../results/store.ts";
import type { CellStories } from "../../results/stories.ts";
import { parseJson } from "../../support/json.ts";
import { writeAtomic } from "../../support/write.ts";

type StoriesOf = (cell: CellResult) => Promise<CellStories>;

const lineSchema = z.object({ id: z.string(), story: storySchema.optional(), twin: storySchema.optional() });

/** A shared copy has no evidence folders, and keeps its stories in one file, with a line for each cell. */
export async function writeSharedStories(
  cells: CellResult[],
  storiesOf: StoriesOf,
  folder: string,
): Promise<void> {
  async function* lines() {
    for (const cell of cells) yield `${JSON.stringify({ id: cell.id, ...(await storiesOf(cell)) })}\n`;
  }
  await writeAtomic(join(folder, SHARED_STORIES_FILE), lines()).catch((error: unknown) =>
    Promise.reject(unwritable(folder, error)),
  );
}

export function sharedStoriesIn(folder: string): StoriesOf {
  let stories: Promise<Map<string, CellStories>> | undefined;
  return async ({ id }) => {
    stories ??= readAll(folder);
    return (await stories).get(id) ?? {};
  };
}

async function readAll(folder: string): Promise<Map<string, CellStories>> {
  const text = await readFile(join(folder, SHARED_STORIES_FILE), "utf8").catch(() => "");
  const lines = text.split("\n").flatMap((line) => lineSchema.safeParse(parseJson(line)).data ?? []);
  return new Map(lines.map(({ id, ...stories }) => [id, stories]));
}
