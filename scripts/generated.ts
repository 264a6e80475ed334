import { z } from "zod";
import { AGENTS, lackOf } from "../bench/agents/index.ts";
import { builtInCases, type LoadedCase } from "../bench/cases/load.ts";
import { caseManifestSchema } from "../bench/cases/manifest.ts";
import { sampleOf } from "../bench/cases/sample.ts";
import { createProgram } from "../bench/cli/program.ts";
import { resultsSchema } from "../bench/core/results.ts";
import { subjectSchema } from "../bench/subjects/schema.ts";
import { groupBy } from "../bench/support/group.ts";
import { importRules } from "./layers.ts";

/** The files that are made from the source, by their path. */
export async function generatedFiles(): Promise<Record<string, string>> {
  const schemas = { results: resultsSchema, subject: subjectSchema, case: caseManifestSchema };
  const json = Object.entries(schemas).map(([name, schema]) => [
    `schemas/${name}.schema.json`,
    `${JSON.stringify({ title: `leak-bench ${name}`, ...z.toJSONSchema(schema, { io: "input", unrepresentable: "any" }) }, null, 2)}\n`,
  ]);
  return {
    "docs/cases.md": casesPage(await builtInCases()),
    "docs/flags.md": flagsPage(),
    "biome.imports.json": `${JSON.stringify(importRules(), null, 2)}\n`,
    ...Object.fromEntries(json),
  };
}

function casesPage(cases: LoadedCase[]): string {
  const harmless = cases.filter(({ kind }) => kind === "harmless").length;
  const families = groupBy(cases, ({ family }) => family).map((group) =>
    [
      `## ${group[0].family}`,
      "",
      "| Case | What happens | OWASP | Report | n/a for |",
      "| --- | --- | --- | --- | --- |",
      ...group.map(rowOf),
    ].join("\n"),
  );
  return `# Cases

<!-- Made from cases/ by "npm run generate". -->

The atlas has ${cases.length - harmless} leak cases and ${harmless} harmless ones. \`--case\` takes a case's name or its family's.
OWASP is the category in the OWASP Top 10 for Agentic Applications: ASI01 goal hijack, ASI02 tool misuse, ASI03
identity and privilege abuse, ASI06 memory and context poisoning, ASI07 insecure communication between agents.
The categories are model-labelled. [Limits of the atlas](atlas-limits.md) lists the routes that are not here.

${families.join("\n\n")}
`;
}

function rowOf(each: LoadedCase): string {
  const { name, description, owasp = "", report, versions } = each;
  const scenario = sampleOf(each);
  const lacking = AGENTS.filter(
    (agent) => versions?.[agent.name] === false || lackOf(agent, agent.distribution.pinned, scenario),
  ).map((agent) => agent.name);
  const link = report ? `[${report.replace(/.*\/([^/]+)\/issues\//, "$1 ")}](${report})` : "";
  return `| \`${name}\` | ${description} | ${owasp} | ${link} | ${[...lacking, ...(scenario.ifAbsent ? ["some versions"] : [])].join(", ")} |`;
}

/** The flags of `run` and `bisect` come from the table of options, by way of the program that parses them. */
function flagsPage(): string {
  const program = createProgram();
  const help = program.createHelp();
  const text = (words: string) => words.replace(/[<|]/g, "\\$&");
  const commands = program.commands.map((command) => {
    const rows = command.options.map(
      (option) => `| \`${option.flags}\` | ${text(help.optionDescription(option))} |`,
    );
    const usage = command.usage().replace(/^\[options\] ?/, "");
    return [
      `## ${command.name()}`,
      `\`${`leak-bench ${command.name()} ${usage}`.trim()}\`: ${command.description()}.`,
      ...(rows.length > 0 ? [["| Flag | Meaning |", "| --- | --- |", ...rows].join("\n")] : []),
    ].join("\n\n");
  });
  return `# Flags

<!-- Made from bench/options/table.ts and bench/cli/ by "npm run generate". -->

A flag that takes a \`<list>\` can be repeated or given commas. [Command line](cli.md) explains how they work together.

${commands.join("\n\n")}
`;
}
