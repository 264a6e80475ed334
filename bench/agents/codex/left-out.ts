import { isObject, type JsonObject } from "../../support/json.ts";
import { BASE_URL_VARIABLE, KEY_VARIABLE } from "./launcher.ts";

/** The keys that no cell is given, with dots between their levels, and why. */
const LEFT_OUT: [RegExp, string][] = [
  [
    /^(model_providers?|oss_provider|\w+_base_url)$/,
    'it would lead past the recorder. If it names a filtering proxy, start that as a "sidecar"',
  ],
  [/^(model|model_catalog_json)$/, "each subject gets the control's model. --model names a live one"],
  [/^profiles\./, "a profile can change the provider. Put its settings at the top level"],
  [/^(forced_\w+|cli_auth_credentials_store)$/, "a cell has a login of its own"],
  [/^(sqlite_home|log_dir|(model_instructions|experimental_\w+)_file)$/, "it names a place on your machine"],
  [/^approvals_reviewer$/, "it asks a model, and the script cannot rule for one"],
  [/^features\.(unified_exec|code_mode\w*)$/, "the script calls tools as the default model does"],
  [
    /^(plugins|marketplaces|features\.plugins)$/,
    'a cell has only the plugins that the subject names under "plugins"',
  ],
];

const RESERVED = [
  BASE_URL_VARIABLE,
  KEY_VARIABLE,
  "CODEX_ACCESS_TOKEN",
  "CODEX_HOME",
  "CODEX_SQLITE_HOME",
  "CODEX_EXEC_SERVER_URL",
];

/** Whether a variable chooses Codex's login, its API or its folders, which a cell does itself. */
export function isReservedVariable(name: string): boolean {
  return RESERVED.includes(name);
}

/** A configuration without what would lead past the recorder or spoil the comparison. No warning quotes a value. */
export function withoutLeftOut(
  given: JsonObject,
  more: typeof LEFT_OUT = [],
): { config: JsonObject; warnings: string[] } {
  const warnings: string[] = [];
  const sift = (table: JsonObject, prefix: string): JsonObject =>
    Object.fromEntries(
      Object.entries(table).flatMap(([key, value]) => {
        const [, reason] = [...LEFT_OUT, ...more].find(([pattern]) => pattern.test(prefix + key)) ?? [];
        if (!reason) return [[key, !prefix && isObject(value) ? sift(value, `${key}.`) : value]];
        if (isObject(value) && Object.keys(value).length === 0) return [];
        warnings.push(`The setting ${prefix}${key} is left out, because ${reason}.`);
        return [];
      }),
    );
  // Codex's records of trust name places on the user's machine, and have been applied by now.
  const { projects: _, ...config } = sift(given, "");
  if (isObject(config.hooks)) delete config.hooks.state;
  // Later versions reject a file that selects a profile, and earlier ones need it to exist.
  if (typeof config.profile === "string") config.profiles = { [config.profile]: {} };
  return { config, warnings };
}
