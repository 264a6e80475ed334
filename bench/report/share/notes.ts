import type { Results } from "../../core/results.ts";
import { ownNamesIn } from "./names.ts";

/** What the user is told about the copy of one run, or of the two in a comparison. */
export function notesOn(shared: Results[], originals: Results[]): string[] {
  const own = ownNamesIn(shared);
  const given = Object.values(ownNamesIn(originals)).flat();
  const renamed = Object.values(own)
    .flat()
    .filter((name) => !given.includes(name));
  const lists = Object.entries(own).flatMap(([kind, names]) => {
    const kept = names.filter((name) => !renamed.includes(name));
    return kept.length > 0 ? `${kind}: ${kept.join(", ")}` : [];
  });
  return [
    lists.length > 0
      ? `The shared copy holds these names of yours. Check them before you publish it.\n${lists.join("\n")}`
      : "The shared copy holds no name of yours.",
    renamed.length > 0 &&
      `These stand for names that may tell whose machine or account it was, in the run's order: ${renamed.join(", ")}.`,
  ].flatMap((note) => note || []);
}
