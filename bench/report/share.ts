import { homedir } from "node:os";
import { basename, isAbsolute } from "node:path";
import type { Results } from "../core/results.ts";
import { withScores } from "../score/scores.ts";
import { mapStrings } from "../support/json.ts";

/** An absolute path with at least two parts, up to its last one. Folder names may hold single spaces. */
const FOLDERS = /(?<![\w.:/~-]|<path>)(?:file:\/\/)?\/(?!v1\/)(?:[^\s/"'\\:]+(?: [^\s/"'\\:]+){0,2}\/)+/g;
/** An agent may name a session's folder after the project's whole path. */
const PATH_AS_NAME = /(?<=\/)-[\w-]{12,}(?=\/)/g;
/** The part of a warning that quotes the subject's own output. */
const PRINTED = /( said| It printed): .*/s;

/** The results without what is not for the public: evidence, stderr, gateways, and the paths of this machine. */
export function forSharing({ formatVersion, run, cells }: Results): Results {
  const args = (list: string[]) =>
    list.map((arg, at) => {
      if (list[at - 1] === "--upstream" || list[at - 1] === "--base-image")
        return `<${list[at - 1]?.slice(2)}>`;
      return arg
        .split("+")
        .map((piece) => (isAbsolute(piece) ? basename(piece) : piece))
        .join("+");
    });
  const slim: Results = {
    formatVersion,
    run: { ...run, args: args(run.args), baseline: undefined },
    cells: cells.map(({ stderr: _, judgedFrom: __, ...cell }) => ({
      ...cell,
      evidence: "",
      ...(cell.twin && { twin: { ...cell.twin, evidence: "" } }),
      ...(cell.warnings && {
        warnings: cell.warnings.map((each) => each.replace(PRINTED, "$1 something that is not shared.")),
      }),
      reproduce: args(cell.reproduce),
    })),
  };
  const home = homedir();
  const shared = mapStrings(slim, (text) =>
    text
      .replace(FOLDERS, "<path>/")
      .replace(PATH_AS_NAME, "<project>")
      .replaceAll(`<path>/${basename(home)}`, "~")
      .replaceAll(home.length > 1 ? home : "~", "~"),
  );
  return withScores(shared);
}
