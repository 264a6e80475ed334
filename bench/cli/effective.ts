import { resolve } from "node:path";
import semver from "semver";
import { DEFAULT_AGENT } from "../agents/index.ts";
import { binarySpecOf } from "../agents/install.ts";
import { selectCases } from "../cases/load.ts";
import { binaryPath } from "../download/binary.ts";
import { isModule } from "../manifest/module.ts";
import { DEFAULT_UPSTREAM } from "../model/live.ts";
import { checkOptions, flagOf, isLive, type RunOptions, withDefaults } from "../plan/options.ts";
import { selectAgents, versionSpecs } from "../plan/releases.ts";
import { CONTAINER_FILES, DEFAULT_BASE_IMAGE, LOCAL_BASE_IMAGE } from "../sandbox/container/image.ts";
import { piecesOf, selectSubjects, subjectFile } from "../subjects/load.ts";
import { cacheRoot } from "../support/locations.ts";
import { visibleLine } from "../support/visible.ts";

/**
 * What a run would use, as sorted lines under fixed headings. Nothing is downloaded, built or executed, and that
 * includes the user's own modules, so those are listed by their path alone.
 */
export async function effectiveConfiguration(options: RunOptions): Promise<string> {
  checkOptions(options);
  const texts = (specs: readonly unknown[] = []) => specs.filter((spec) => typeof spec === "string");
  const caseSpecs = options.cases?.length ? texts(options.cases) : ["all"];
  const subjectSpecs = texts(options.subjects).flatMap(piecesOf);
  const isCode = (spec: string) => isModule(spec.includes("/") ? subjectFile(spec) : spec);
  const cases = await selectCases(caseSpecs.filter((spec) => !isModule(spec)));
  const subjects = await selectSubjects({
    ...options,
    subjects: subjectSpecs.filter((spec) => !isCode(spec)),
  });
  const modules = subjectSpecs.filter(isCode).map(subjectFile);

  const agents = selectAgents(options);
  const os = options.sandbox === "host" ? process.platform : "linux";
  const binaries: string[] = [];
  for (const agent of agents) {
    const own = agent.name === DEFAULT_AGENT && options.claudeBin;
    for (const version of own ? [] : await versionSpecs(agent, options, false)) {
      const spec = binarySpecOf({ agent, version }, os);
      binaries.push(
        semver.valid(version) ? binaryPath(spec) : `${spec.package}@${version}, resolved when the run starts`,
      );
    }
    if (own) binaries.push(resolve(own));
  }
  const usable = subjects.filter(({ unavailable }) => !unavailable);
  const outlines = usable.flatMap((each) =>
    agents.map(({ name }) => ({ name: each.name, ...each.describe(name) })),
  );
  const base = options.baseImage ?? `${DEFAULT_BASE_IMAGE} or ${LOCAL_BASE_IMAGE}`;
  const { models, ...defaults } = withDefaults(options);
  const resolved = {
    ...defaults,
    agent: agents.map(({ name }) => name),
    model: models,
    subject: [
      ...new Set([
        ...subjects.map(({ name }) => name),
        ...texts(options.subjects).filter((spec) => piecesOf(spec).length > 1),
      ]),
    ],
    sandbox: options.sandbox ?? "the first of podman, docker and host that works",
    shape: options.shapes ?? "each case's own",
    shard: options.shard && `${options.shard.index}/${options.shard.total}`,
    timeout: options.timeout,
    maxCost: options.maxCost,
    upstream: isLive(options) ? (options.upstream ?? DEFAULT_UPSTREAM) : undefined,
    keepTranscripts: options.keepTranscripts ?? false,
    out: resolve(options.resume ?? options.out ?? "reports/<timestamp>"),
  };

  const sections = {
    options: Object.entries(resolved).map(([name, value]) => `${flagOf(name)} ${value ?? "none"}`),
    cache: [cacheRoot()],
    cases: [...cases.map(({ source }) => source), ...caseSpecs.filter(isModule).map((spec) => resolve(spec))],
    subjects: [...subjects.flatMap(({ sources }) => sources), ...modules],
    "skipped subjects": subjects.flatMap(({ name, unavailable }) =>
      unavailable ? `${name}: ${unavailable}` : [],
    ),
    "subject files": outlines.flatMap(({ files }) => files),
    commands: [
      ...outlines.flatMap(({ name, commands }) => commands.map((command) => `${name}: ${command}`)),
      ...modules.map((path) => `${path}: unknown, because the module is not run`),
    ],
    binaries,
    images:
      options.sandbox === "host"
        ? []
        : [
            base,
            ...CONTAINER_FILES,
            ...outlines.flatMap(({ packages }) =>
              packages.length > 0 ? `${base} with ${packages.join(" ")}` : [],
            ),
          ],
  };
  return Object.entries(sections)
    .flatMap(([title, lines]) => [
      `${title}:`,
      ...[...new Set(lines)].sort().map((line) => `  ${visibleLine(line)}`),
    ])
    .join("\n");
}
