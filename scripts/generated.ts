import { z } from "zod";
import { AGENTS } from "../bench/agents/index.ts";
import { builtInCases, type LoadedCase } from "../bench/cases/load.ts";
import { caseManifestSchema } from "../bench/cases/manifest.ts";
import { sampleOf } from "../bench/cases/sample.ts";
import { groupBy } from "../bench/report/matrix.ts";
import { resultsSchema } from "../bench/results/schema.ts";
import { subjectManifestSchema } from "../bench/subjects/manifest.ts";

/** The files that are made from the source, by their path. */
export async function generatedFiles(): Promise<Record<string, string>> {
  const schemas = { results: resultsSchema, subject: subjectManifestSchema, case: caseManifestSchema };
  const json = Object.entries(schemas).map(([name, schema]) => [
    `schemas/${name}.schema.json`,
    `${JSON.stringify({ title: `leak-bench ${name}`, ...z.toJSONSchema(schema, { io: "input" }) }, null, 2)}\n`,
  ]);
  return { "docs/cases.md": casesPage(await builtInCases()), ...Object.fromEntries(json) };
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
    (agent) => versions?.[agent.name] === false || agent.lacks(scenario, agent.release.pinned),
  ).map((agent) => agent.name);
  const link = report ? `[${report.replace(/.*\/([^/]+)\/issues\//, "$1 ")}](${report})` : "";
  return `| \`${name}\` | ${description} | ${owasp} | ${link} | ${[...lacking, ...(scenario.ifAbsent ? ["some versions"] : [])].join(", ")} |`;
}
