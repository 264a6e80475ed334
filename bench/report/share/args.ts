import { extname } from "node:path";
import { RELEASE_FLAGS } from "../../agents/index.ts";
import { FAILURES, type Results } from "../../core/results.ts";
import { SHAPES } from "../../core/shapes.ts";
import { isPath } from "../../manifest/module.ts";
import { ALL_OPTIONS, OPTIONS } from "../../options/table.ts";
import { CONTAINER_ISOLATIONS, SANDBOX_NAMES } from "../../sandbox/sandbox.ts";
import { builtInCase, builtInSubject, ourMemberOf, specsOf } from "./built-in.ts";
import { type Names, VERSION } from "./names.ts";

const CHOICES = new Set<string>([...SHAPES, ...FAILURES, ...SANDBOX_NAMES, ...CONTAINER_ISOLATIONS, "none"]);
const NUMBER = /^\d{1,10}([./]\d{1,6})?$/;
const EXTENSION = /^\.(ya?ml|jsonc?|toml|[cm]?[jt]s)$/;

const NUMERIC_ARGUMENTS = ["n", "i/n", "seconds", "usd"];

/**
 * Gives the arguments of a run or a cell anew. A file becomes `./NAME.json`, after the subject or case in it, and a value
 * that is not known becomes the flag's name, as in `--upstream <upstream>`.
 */
export function sharedArgs(results: Results, names: Names): (args: string[]) => string[] {
  const values = valuesIn(results, names);
  return (args) =>
    args.flatMap((flag, at) => {
      const [, option] = ALL_OPTIONS.find(([, each]) => each.flag === flag) ?? [];
      if (!option?.argument) return option?.flag ?? [];
      const takesNumbers = NUMERIC_ARGUMENTS.includes(option.argument) || option === OPTIONS.seeds;
      const takesVersions = RELEASE_FLAGS.some((each) => each.flag === flag && each.gives === "versions");
      const known = (item: string) =>
        CHOICES.has(item) || (takesNumbers && NUMBER.test(item)) || (takesVersions && VERSION.test(item))
          ? item
          : values.get(item);
      const value = args[at + 1] ?? "";
      const items = values.has(value) ? [known(value)] : value.split(",").map(known);
      return [option.flag, items.map((item) => item ?? `<${option.flag.slice(2)}>`).join()];
    });
}

/** By each value that names something in the run, the value that does so in the copy. */
function valuesIn({ run, cells }: Results, names: Names): Map<string, string> {
  const values = new Map<string, string>();
  for (const { name } of run.cases) if (builtInCase(name)) values.set(name, name);
  for (const name of [...run.subjects.map((each) => each.name), ...run.skipped.map(({ subject }) => subject)])
    if (name.split("+").every(builtInSubject)) values.set(name, name);
  for (const { name, version } of run.agents) {
    values.set(name, names.agent(name));
    values.set(`${name}@${version}`, `${names.agent(name)}@${names.version(version)}`);
  }
  for (const cell of cells) {
    const specs = specsOf(cell);
    const members = cell.subject.split("+");
    const asFile = (name: string, path: string) =>
      `./${name}${EXTENSION.test(extname(path)) ? extname(path) : ""}`;
    const memberSpecs = members.map((member) =>
      ourMemberOf(cell, member)
        ? member
        : asFile(names.subject(member), members.length > 1 ? "" : specs.subject),
    );
    values.set(cell.model, names.model(cell.model));
    values.set(specs.case, isPath(specs.case) ? asFile(cell.case, specs.case) : cell.case);
    values.set(specs.subject, memberSpecs.join("+"));
  }
  values.delete("");
  return values;
}
