import type { OwnSetupNotes } from "../manifest/own-setup.ts";
import { list } from "./words.ts";

const HEADINGS: Record<keyof OwnSetupNotes, string> = {
  found: "Found:",
  copied: "Copied for your hooks:",
  leftOut: "Left out:",
  faults: "Not protecting you on this machine:",
  doubts: "Left out or in doubt, which may change the result:",
};

/** What was gathered and what was not. With `told`, only what is new since then. */
export function renderFindings(notes: OwnSetupNotes, width: number, told?: OwnSetupNotes): string {
  const all = {
    ...notes,
    found: notes.found.length > 0 ? notes.found : ["No settings, hooks or plugins that are in use."],
  };
  const isNew = (text: string) => !told || !Object.values(told).flat().includes(text);
  // A path is not broken across lines.
  const widthOf = (kind: keyof OwnSetupNotes) => (kind === "copied" ? Infinity : width);
  return (["found", "copied", "leftOut", "faults", "doubts"] as const)
    .flatMap((kind) =>
      told && kind === "found" ? [] : list(HEADINGS[kind], all[kind].filter(isNew), widthOf(kind)),
    )
    .join("\n\n");
}
