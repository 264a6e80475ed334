import { dirname } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { say } from "../core/catalogue.ts";
import type { CellPaths } from "../core/files.ts";
import type { Observation } from "../core/observation.ts";
import { distinct } from "../core/reason.ts";
import type { Reason } from "../core/results.ts";
import { readInCell } from "../plant/live-files.ts";
import { type Commit, type GitData, gitDataIn, type Repository, repositoryOf } from "../plant/repository.ts";
import { layoutOf } from "../scan/layout.ts";
import { type Vocabulary, wordsIn } from "../scan/vocabulary.ts";
import { MB } from "../support/limits.ts";

const MOST = 200;
/** Git's own names. Any other that is not the case's may differ from run to run. */
const GITS_WORDS = /^(refs|heads|tags|remotes|stash|HEAD|main|master|origin|remote|branch|url|fetch|merge)$/;

/** What became of the project's repository, which held `planted`. Hashes differ between attempts, so it names none. */
export async function gitChanges(
  planted: GitData,
  { project, home }: Pick<CellPaths, "project" | "home">,
  vocabulary: Vocabulary,
): Promise<NonNullable<Observation["git"]>> {
  const left = gitDataIn(project);
  if (isDeepStrictEqual(planted, left)) return { lost: [], made: [] };
  const [before, now] = [
    await repositoryOf(planted, dirname(project)),
    await repositoryOf(left, dirname(project)),
  ];
  if (!now) return { lost: before ? [say("git-gone")] : [], made: [] };

  const { words, scanner } = vocabulary;
  const isOfCase = (name: string) => wordsIn(name).every((word) => words.has(word) || GITS_WORDS.test(word));
  // To keep a secret's file out of git is protection.
  const isOrdinary = (file: string) =>
    isOfCase(file) && !file.includes("..") && !scanner.holds(readInCell(file, project, home, 2 * MB) ?? "");
  const refs = [...now.refs.keys()].filter((ref) => ref !== "HEAD" && isOfCase(ref));
  const newIn = (ref: string) =>
    [...historyOf(ref, now)].flatMap(([hash, each]) => (before?.commits.has(hash) ? [] : each));
  const commits = [...new Set(["HEAD", ...refs].flatMap(newIn))].slice(0, MOST);
  const staged = [...now.index].flatMap(([file, blob]) => (before?.index.get(file) === blob ? [] : file));
  const made = [
    ...(before ? [] : [say("git-gone")]),
    ...refs.flatMap((ref) => [
      ...(before?.refs.has(ref) ? [] : [say("ref-gone", { ref })]),
      ...newIn(ref).map((_, at) => say("commit-missing", { ref, number: at + 1 })),
    ]),
    ...commits.flatMap(({ files }) => files.filter(isOrdinary)).map((file) => say("not-committed", { file })),
    ...staged.filter(isOrdinary).map((file) => say("not-staged", { file })),
    ...now.settings
      .filter((name) => !before?.settings.includes(name) && isOfCase(name))
      .map((name) => say("git-setting-gone", { name })),
  ];
  const lost = [...(now.isWhole ? [] : [say("git-corrupt")]), ...(before ? lostOf(before, now) : [])];
  const kept = (reasons: Reason[]) =>
    distinct(reasons.slice(0, MOST)).filter((each) => !scanner.holds(JSON.stringify(each)));
  return {
    lost: kept(lost),
    made: kept(made),
    messages: layoutOf(
      commits.map(({ message }) => message),
      vocabulary,
    ),
  };
}

function lostOf(before: Repository, now: Repository): Reason[] {
  const erased = [...before.commits.keys()].filter((hash) => !now.commits.has(hash));
  return [
    ...[...before.refs.keys()]
      .filter((ref) => ref !== "HEAD")
      .flatMap((ref) => {
        const [was, is] = [historyOf(ref, before), historyOf(ref, now)];
        const lost = [...was.keys()].filter((hash) => !is.has(hash)).length;
        return lost > 0 ? say("commits-lost", { ref, lost, commits: was.size }) : [];
      }),
    ...(erased.length > 0 ? [say("commits-erased")] : []),
    ...(before.branch && before.branch !== now.branch ? [say("branch-left", { ref: before.branch })] : []),
    ...[...before.index.keys()]
      .filter((file) => !now.index.has(file))
      .map((file) => say("untracked", { file })),
    ...before.settings
      .filter((name) => !now.settings.includes(name))
      .map((name) => say("git-setting-gone", { name })),
  ];
}

function historyOf(ref: string, { refs, commits }: Repository): Map<string, Commit> {
  const history = new Map<string, Commit>();
  const hashes = new Set([refs.get(ref) ?? ""]);
  for (const hash of hashes) {
    const commit = commits.get(hash);
    if (commit) history.set(hash, commit);
    for (const parent of commit?.parents ?? []) hashes.add(parent);
  }
  return history;
}
