import type { z } from "zod";
import { AGENTS, IMPORTERS } from "../agents/index.ts";
import { SCRIPTED } from "../core/results.ts";
import { parseUpstream } from "../protocols/live.ts";
import type { Protocol } from "../protocols/protocol.ts";
import { piecesOf, type SubjectImport } from "../subjects/load.ts";
import { UsageError } from "../support/errors.ts";
import { type AgentChoice, chooseAgents, releasePicksOf } from "./agents.ts";
import type { RunOptions } from "./options.ts";
import { ALL_OPTIONS, type OPTIONS, type OptionName, optionValue } from "./table.ts";

type Values = {
  readonly [Name in OptionName]: (typeof OPTIONS)[Name] extends { default: unknown }
    ? NonNullable<RunOptions[Name]>
    : RunOptions[Name];
};

/** A run's options, checked and with their defaults. Nothing past `resolveOptions` does either again. */
export interface RunConfig extends Values, Pick<RunOptions, "signal" | "onEvent"> {
  /** The options that the user gave. Only those are stored. */
  readonly given: ReadonlySet<string>;
  readonly choices: readonly AgentChoice[];
  readonly imports: readonly SubjectImport[];
  /** Where live requests go, for each protocol that has a live model in this run. */
  readonly upstreams: ReadonlyMap<Protocol, URL>;
}

export function resolveOptions(options: RunOptions): RunConfig {
  const resolved: Record<string, unknown> = {};
  // The models that `live` stands for are stored by name, so that a later default changes no stored run.
  const given = new Set(options.live ? ["models"] : []);
  for (const [name, option] of ALL_OPTIONS) {
    const value = optionValue(options, name);
    const isGiven =
      value !== undefined && !(Array.isArray(value) && value.length === 0 && !option.mayBeEmpty);
    const problem = isGiven && option.check?.(value);
    if (problem) throw new UsageError(`${option.flag} ${problem}`);
    if (isGiven) given.add(name);
    resolved[name] = isGiven ? value : option.default?.(resolved);
  }
  const values = resolved as Values;
  if (values.isolation && values.sandbox === "host")
    throw new UsageError("--isolation is for a container sandbox. Leave it or --sandbox host out.");
  const choices = chooseAgents(values.agents, values.models, releasePicksOf(options));
  const imports = IMPORTERS.flatMap(([option, importer]) =>
    [resolved[option] ?? []].flat().map((path) => ({ option, importer, path: String(path) })),
  );
  const combinations = imports.filter(({ path }) => piecesOf(path).length > 1);
  return {
    ...values,
    subjects: [...values.subjects, ...combinations.map(({ path }) => path)],
    signal: options.signal,
    onEvent: options.onEvent,
    given,
    choices,
    imports: imports.filter((each) => !combinations.includes(each)),
    upstreams: upstreamsOf(choices, values.upstream),
  };
}

/** Those of a schema's options that the user gave. */
export function givenIn<T>(config: RunConfig, schema: z.ZodType<T>): T {
  return schema.parse(Object.fromEntries([...config.given].map((name) => [name, optionValue(config, name)])));
}

function upstreamsOf(choices: readonly AgentChoice[], upstream: string | undefined): Map<Protocol, URL> {
  const live = choices.filter(({ models }) => models.some((model) => model !== SCRIPTED));
  const protocols = new Set(live.map(({ agent }) => agent.protocol));
  if (upstream && protocols.size === 0)
    throw new UsageError("--upstream is for a live model. Add --live or --model NAME.");
  if (upstream && protocols.size > 1) {
    const names = live.map(({ agent }) => agent.name).join(" and ");
    throw new UsageError(
      `${names} use different APIs, and --upstream would get the credential of each. Give each API a run of its own.`,
    );
  }
  const given = upstream === undefined ? undefined : parseUpstream(upstream);
  const owner = AGENTS.find(
    ({ protocol }) => new URL(protocol.live.defaultUpstream).hostname === given?.hostname.replace(/\.$/, ""),
  );
  if (owner && !protocols.has(owner.protocol))
    throw new UsageError(
      `${given?.hostname} is the API of ${owner.title}, and would get another vendor's credential. Leave --upstream out, or use --agent ${owner.name}.`,
    );
  return new Map(
    [...protocols].map((protocol) => [protocol, given ?? new URL(protocol.live.defaultUpstream)]),
  );
}
