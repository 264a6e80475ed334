import { existsSync } from "node:fs";
import { basename, dirname } from "node:path";
import type { SubjectDefinition } from "../core/subject.ts";

export type Unused = Pick<SubjectDefinition, "unloaded" | "skipped">;

/** A part that says what one agent would not use. Its subject may have sections for other agents, which are sound. */
export function partFor(agent: string, { name }: SubjectDefinition, unused: Unused): SubjectDefinition[] {
  return unused.unloaded || unused.skipped
    ? [{ name, agents: { [agent]: {} }, includes: [], ...unused }]
    : [];
}

/**
 * Why an agent passes over a file that lies in its own folder, under the name of one of its JSON files with another
 * ending. Where that JSON file is there too, it is taken to be made from this one.
 */
export function misnamed(path: string, ownFolder: string, agent: string): string | undefined {
  const meant = path.replace(/(?<=\/(settings(\.local)?|hooks))\.(jsonc|json5|ya?ml)$/i, ".json");
  return basename(dirname(path)) === ownFolder && !existsSync(meant)
    ? `${agent} does not read ${ownFolder}/${basename(path)}. Save it as plain JSON, under the name ${basename(meant)}.`
    : undefined;
}
