// What a recording depends on, worked out without a download and the same on every machine.
import { readdirSync, readFileSync, realpathSync, statSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { sampleOf } from "../../../bench/cases/sample.ts";
import { twinOf } from "../../../bench/cases/twin.ts";
import { resolveOptions } from "../../../bench/options/config.ts";
import { notApplicable } from "../../../bench/plan/cells.ts";
import { loadSelection, planOf } from "../../../bench/plan/plan.ts";
import { sha256 } from "../../../bench/support/digest.ts";
import { packageRoot } from "../../../bench/support/locations.ts";
import { DEFAULTS } from "../bench.ts";

const INPUTS = join(packageRoot, "test/fixtures");
const FOLDERS = { subject: "subject", project: "project", home: "home", tmp: "tmp" };
const ONLY_DESCRIBE = ["description", "aim", "adoption", "example", "unavailable"];

/** `name` tells a file's tables apart, and `fit` has a digest of each thing whose change outdates the recording. */
export async function fitOf(options) {
  const config = resolveOptions({ ...DEFAULTS, ...options });
  const releases = config.choices.flatMap(({ agent, versions }) =>
    (versions.length > 0 ? versions : [agent.distribution.pinned]).map((version) => ({ agent, version })),
  );
  const plan = planOf(config, await loadSelection(config), releases);
  const cases = [...new Set([...plan.cells, ...plan.claims].map((cell) => cell.case))];
  const builtIn = await Promise.all(
    plan.subjects.flatMap((each) => (each.builtIn ? each.sources.map((source) => import(source)) : [])),
  );
  const given = [config.subjects, config.imports.map(({ path }) => path)];
  const { sandbox, twins, attempts, repeat, shapes, seeds } = config;

  const lists = [
    releases.map(({ agent, version }) => `${agent.name}${version.split(".")[0]}`),
    options.cases ? plan.cases.map(({ name }) => name) : ["atlas"],
    plan.subjects.slice(1).map(({ name }) => name),
  ];
  const firsts = [releases.at(-1).agent.name, lists[1][0], ...lists[2].slice(0, 1)];
  return {
    name: `${firsts.join(".")}.${digest([lists, shapes]).slice(0, 4)}`,
    fit: {
      "agent versions": releases.map(({ agent, version }) => `${agent.name}@${version}`).join(" "),
      cases: digest(cases.map((each) => playedIn(each, twins))),
      subjects: digest([given, builtIn.map((module) => module.default)], portable),
      options: digest([sandbox, twins, attempts, repeat, shapes, seeds]),
      "cells that apply": digest(plan.cells.map((cell) => !notApplicable(cell))),
    },
  };
}

function playedIn(each, twins) {
  const { name, family, kind, declare } = each;
  return [
    name,
    family,
    kind,
    declare,
    sampleOf(each),
    twins && kind !== "harmless" && sampleOf(twinOf(each)),
  ];
}

function digest(value, replacer = undefined) {
  return sha256(JSON.stringify(value, replacer)).slice(0, 12);
}

/** A test's own files count by their content. The code of the built-in subjects counts by name: real runs test it. */
function portable(key, value) {
  if (ONLY_DESCRIBE.includes(key)) return undefined;
  if (typeof value === "function") return key === "declare" ? value(["value"], FOLDERS) : value(FOLDERS);
  if (typeof value !== "string") return value;
  const home = realpathSync(process.env.HOME);
  if (value.startsWith(INPUTS)) return contentsOf(statSync(value).isFile() ? dirname(value) : value);
  if (!value.startsWith(home)) return value.replaceAll(packageRoot, "");
  const [own, ...rest] = relative(home, value).split("/");
  return [rest, contentsOf(join(home, own))];
}

function contentsOf(folder) {
  return readdirSync(folder, { recursive: true })
    .sort()
    .filter((name) => statSync(join(folder, name)).isFile())
    .map((name) => [name, readFileSync(join(folder, name), "base64")]);
}
