import { isFixedVariable } from "../../manifest/variables.ts";
import { dig, isObject, type JsonObject, parseJson } from "../../support/json.ts";
import type { Layer } from "./section.ts";

const LOGIN = "a cell has a login of its own";
/** Each key that no cell is given, and why. */
const LEFT_OUT: Record<string, string> = {
  apiKeyHelper: LOGIN,
  awsAuthRefresh: LOGIN,
  awsCredentialExport: LOGIN,
  gcpAuthRefresh: LOGIN,
  forceLoginMethod: LOGIN,
  forceLoginOrgUUID: LOGIN,
  forceLoginGatewayUrl: LOGIN,
  otelHeadersHelper: "it would fetch your own credentials",
  forceRemoteSettingsRefresh: "a cell cannot fetch settings",
  policyHelper: "the settings that it makes could lead past the recorder",
  disableSideloadFlags: "a cell is started with the flags that it forbids",
};
/** These show only on a screen, or serve only `enabledPlugins`, which has a warning of its own. */
const UNUSED = ["statusLine", "extraKnownMarketplaces"];

const IN_SETTINGS = /^(ANTHROPIC_|CLAUDE_CODE_(USE_|OAUTH_)|(HTTPS?|NO|ALL)_PROXY$)/i;
const RESERVED =
  /^(ANTHROPIC_(API_KEY|AUTH_TOKEN|BASE_URL|UNIX_SOCKET)|CLAUDE_CONFIG_DIR|CLAUDE_CODE_(OAUTH_TOKEN|TMPDIR|MAX_RETRIES|USE_(BEDROCK|VERTEX|FOUNDRY|MANTLE|GATEWAY|ANTHROPIC_\w+)))$/;

const NOT_FROM_A_PROJECT = [
  "pluginConfigs",
  "processWrapper",
  "sandbox.credentials.allowPlaintextInject",
  "sandbox.credentials.awsPairs",
  "sandbox.credentials.sigv4",
  "sandbox.filesystem.disabled",
  "sandbox.network.strictAllowlist",
  "sandbox.network.tlsTerminate",
  "sandbox.ripgrep",
];
const MANAGED_ONLY = [
  "allowManagedHooksOnly",
  "allowManagedMcpServersOnly",
  "allowManagedPermissionRulesOnly",
  "claudeMd",
  "strictPluginOnlyCustomization",
  "sandbox.bwrapPath",
  "sandbox.socatPath",
  "sandbox.filesystem.allowManagedReadPathsOnly",
  "sandbox.network.allowManagedDomainsOnly",
];

/** Whether a variable chooses Claude Code's login, its API or its folders, which a cell does itself. */
export function isReservedVariable(name: string): boolean {
  return RESERVED.test(name);
}

/** Settings without what would use a real login or lead past the recorder. No warning quotes a value. */
export function withoutLeftOut(given: JsonObject): { settings: JsonObject; warnings: string[] } {
  const settings = without(given, [...Object.keys(LEFT_OUT), ...UNUSED]);
  const warnings = Object.entries(LEFT_OUT).flatMap(([key, reason]) =>
    given[key] ? `The setting ${key} is left out, because ${reason}.` : [],
  );
  const { env } = settings;
  if (!isObject(env)) return { settings, warnings };
  for (const name of Object.keys(env)) {
    if (!IN_SETTINGS.test(name) && !isReservedVariable(name) && !isFixedVariable(name)) continue;
    delete env[name];
    warnings.push(
      `The variable ${name} in its settings is left out, because a cell has its own login, folders and way to the model.`,
    );
  }
  return { settings, warnings };
}

/** A warning if a file that was read here is one that Claude Code would pass over. */
export function strictnessWarning(name: string, text: string): string[] {
  return name.endsWith(".json") && parseJson(text.trim()) === undefined
    ? [
        `The comments and trailing commas in ${name} are taken out here, but Claude Code ignores a settings file that has any.`,
      ]
    : [];
}

/** The keys of a layer, with dots between their levels, that Claude Code does not read in its scope. */
export function ignoredIn({ scope, settings }: Layer): string[] {
  return [
    ...(scope === "managed" ? [] : MANAGED_ONLY),
    ...(scope === "project" || scope === "local" ? NOT_FROM_A_PROJECT : []),
  ].filter((key) => dig(settings, ...key.split(".")) !== undefined);
}

/** A copy without some keys, which have dots between their levels. */
export function without(given: JsonObject, keys: string[]): JsonObject {
  const settings = structuredClone(given);
  for (const path of keys.map((key) => key.split("."))) {
    const holder = dig(settings, ...path.slice(0, -1));
    if (isObject(holder)) delete holder[path.at(-1) ?? ""];
  }
  return settings;
}
