import { isObject } from "../../support/json.ts";
import { type Arrangement, mergeAll } from "./arrange.ts";
import type { Layer } from "./section.ts";

/** Claude Code ignores settings that it finds invalid, silently. This hook of ours shows that it took them. */
export const SENTINEL = "start-up check: the settings are loaded";

/** Gives each file a hook that names its scope. `proven` are the scopes that must then be heard of. */
export function withSentinels(
  files: Layer[],
  hookScopes: Arrangement["hookScopes"],
): { files: Layer[]; proven: Layer["scope"][] } {
  const scopes = files.map(({ scope }) => scope);
  if (hookScopes !== "all" && !scopes.some((scope) => scope === hookScopes)) return { files, proven: [] };
  const variable = (scope: string) => `LOADED_${scope.toUpperCase()}_SETTINGS`;
  const hook = (words: string[]) => ({
    hooks: {
      SessionStart: [{ hooks: [{ type: "command", command: `echo "${SENTINEL}: ${words.join(" ")}" >&2` }] }],
    },
  });
  // Where only managed hooks run, each other file sets a variable, and the managed hook prints those.
  const sentinelOf = (scope: Layer["scope"]) =>
    hookScopes === "all"
      ? hook([scope])
      : scope === "managed"
        ? hook(scopes.map((each) => (each === scope ? each : `$${variable(each)}`)))
        : { env: { [variable(scope)]: scope } };
  return {
    files: files.map((file) => {
      const settings = sentinelOf(file.scope);
      return wouldMend(file.settings, settings)
        ? file
        : { ...file, settings: mergeAll([file, { settings }]) };
    }),
    proven: scopes,
  };
}

/** Whether merging would put a map or a list of ours in the place of a value of another type. */
function wouldMend(given: unknown, added: unknown): boolean {
  if (given === undefined) return false;
  if (!isObject(added)) return Array.isArray(added) && !Array.isArray(given);
  return !isObject(given) || Object.entries(added).some(([key, inner]) => wouldMend(given[key], inner));
}

/** The scopes that the sentinels named. */
export function scopesHeard(sentinels: string[]): string[] {
  return sentinels.flatMap((line) => line.slice(SENTINEL.length).split(/[:\s]+/));
}
