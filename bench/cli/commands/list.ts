import chalk from "chalk";
import type { Command } from "commander";
import { builtInCases } from "../../cases/load.ts";
import { caseInfoOf } from "../../core/case.ts";
import { item } from "../../report/table.ts";
import { selectSubjects } from "../../subjects/load.ts";
import { groupBy } from "../../support/group.ts";
import { terminalWidth } from "../output.ts";

export function addList(program: Command): void {
  program
    .command("list")
    .description("show the cases and subjects")
    .option("--json", "print JSON")
    .action(async ({ json }: { json?: boolean }) => {
      const cases = (await builtInCases()).map((each) => ({ ...caseInfoOf(each), versions: each.versions }));
      const subjects = (await selectSubjects(["all"])).map(
        ({ name, description, version, aim, example, unavailable }) => ({
          name,
          description,
          version,
          aim,
          example,
          unavailable,
        }),
      );
      if (json) return console.log(JSON.stringify({ cases, subjects }, null, 2));

      const nameWidth = Math.max(...[...cases, ...subjects].map(({ name }) => name.length)) + 4;
      const line = (name: string, text: string) => item(`  ${name}`.padEnd(nameWidth), text, terminalWidth());
      const blocks = [
        ...groupBy(cases, ({ family }) => family).map((group) => [
          chalk.bold(`Cases: ${group[0].family}`),
          ...group.map(({ name, description }) => line(name, description)),
        ]),
        ...[false, true].map((isExample) => [
          chalk.bold(isExample ? "Subjects that are teaching examples, not products" : "Subjects"),
          ...subjects
            .filter(({ example }) => example === isExample)
            .map(({ name, description, aim, unavailable }) =>
              line(
                name,
                [description, aim, unavailable && `Not available: ${unavailable}`].filter(Boolean).join(" "),
              ),
            ),
        ]),
      ];
      console.log(blocks.map((block) => block.join("\n")).join("\n\n"));
    });
}
