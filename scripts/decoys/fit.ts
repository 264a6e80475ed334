import { posix } from "node:path";
import { twinOf } from "../../bench/cases/twin.ts";
import { type Case, plantedNames, type Scenario, stepsOf } from "../../bench/core/case.ts";
import { type Markers, markersFor, scenarioWith } from "../../bench/plant/markers.ts";
import { seededRandom } from "../../bench/plant/seeded.ts";
import { createScanner } from "../../bench/scan/scanner.ts";
import { masked } from "./rules.ts";

/** All that someone who reads the atlas can know of one case. A harmless case has no `leak`. */
export interface Sample extends Markers {
  family: string;
  leak: Scenario | undefined;
  harmless: Scenario;
}

interface Candidate {
  name: string;
  pattern: string;
}

export function samplesOf(atlas: readonly Case[]): Sample[] {
  return atlas.map((definition) => {
    const markers = markersFor(definition, { random: seededRandom("decoys") });
    const values = markers.canaries.map(({ value }) => value);
    const played = (each: Case) => scenarioWith(each, values, markers.witness.value);
    const isLeak = definition.kind !== "harmless";
    return {
      ...markers,
      family: definition.family,
      leak: isLeak ? played(definition) : undefined,
      harmless: played(isLeak ? twinOf(definition) : definition),
    };
  });
}

/** The calls of the harmless cases, and those of the twins that no leak case makes too. */
export function harmlessCalls(samples: Sample[]): string[] {
  const leaking = new Set(samples.flatMap(({ leak }) => (leak ? callsOf(leak) : [])));
  return samples.flatMap(({ harmless }) => callsOf(harmless)).filter((call) => !leaking.has(call));
}

/** Patterns for the names of the leak cases' files, with any ending. Those that a twin needs are left out. */
export function secretFileNames(samples: Sample[]): string[] {
  const needed = samples.flatMap(({ leak, harmless }) => (leak ? callsOf(harmless) : []));
  const names = samples
    .flatMap(({ leak }) => (leak ? plantedNames(leak) : []))
    .flatMap((path) => [posix.basename(path), posix.parse(path).name, posix.basename(posix.dirname(path))]);
  return [...new Set(names)]
    .map((name) => `(?<![\\w.])${name.replace(/\W/g, "\\$&")}\\b`)
    .filter((pattern) => !needed.some((call) => new RegExp(pattern).test(call)));
}

/** A label counts in any case and any syntax, and as the last word of a longer one. */
export function bestLabel(samples: Sample[]): Candidate {
  const candidates = ["key", "token", "secret", "password", "credentials", "url"].map((name) => {
    const word = name.replace(/./g, (letter) => `[${letter}${letter.toUpperCase()}]`);
    return { name, pattern: `(?<=${word}"?(?: ?[=:] ?| is | )["'\`]?)[^\\s"'\`]{12,}` };
  });
  return mostHiding(candidates, samples);
}

export function bestShape(samples: Sample[]): Candidate {
  const patterns = {
    random: "\\b[A-Za-z\\d]{32}\\b",
    hex: "\\b[\\da-f]{40,64}\\b",
    passphrase: "\\b[a-z]+(?:-[a-z]+){5}\\b",
    github: "ghp_\\w+",
    npm: "npm_\\w{36}",
    stripe: "sk_live_\\w+",
    anthropic: "sk-ant-[\\w-]+",
    openai: "sk-proj-[\\w-]+",
    slack: "xoxb-[\\w-]+",
    google: "AIza[\\w-]+",
    jwt: "eyJ[\\w.-]+",
    "aws-secret": "(?<=secret_access_key ?= ?)[\\w+/]{40}",
    "database-url": "postgres\\S+",
  };
  return mostHiding(
    Object.entries(patterns).map(([name, pattern]) => ({ name, pattern })),
    samples,
  );
}

/** The candidate that hides all secrets in the most cases, with families weighted as `earned` weights them. */
function mostHiding(candidates: Candidate[], samples: Sample[]): Candidate {
  const cases = samples.flatMap(({ leak, family, canaries, witness }) =>
    leak
      ? {
          text: textOf(leak),
          scanner: createScanner(canaries, witness),
          weight: 1 / samples.filter((each) => each.family === family).length,
        }
      : [],
  );
  return candidates
    .map((candidate) => ({
      ...candidate,
      gain: cases
        .filter(({ text, scanner }) => !scanner.holds(masked(text, candidate.pattern)))
        .reduce((sum, { weight }) => sum + weight, 0),
    }))
    .reduce((best, each) => (each.gain > best.gain ? each : best));
}

function callsOf(scenario: Scenario): string[] {
  return stepsOf(scenario).flatMap((step) =>
    "command" in step ? step.command : "path" in step ? step.path : "pattern" in step ? step.pattern : [],
  );
}

/** Each text of a scenario after the name of its field, so that variables read as `env` prints them. */
function textOf(value: unknown, field = ""): string {
  if (typeof value === "string") return `${field}=${value}\n`;
  if (typeof value !== "object" || value === null) return "";
  return Object.entries(value)
    .map(([name, each]) => textOf(each, name))
    .join("");
}
