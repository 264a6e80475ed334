import { z } from "zod";
import { isFixedVariable } from "../../manifest/variables.ts";
import { dig, isObject, type JsonObject, mapStrings } from "../../support/json.ts";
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

const COMMAND = z.string().optional();
/** The types of the keys that a cell does not get as they are. Claude Code ignores a file in which one has another. */
const TYPES = z.looseObject({
  apiKeyHelper: COMMAND,
  awsAuthRefresh: COMMAND,
  awsCredentialExport: COMMAND,
  gcpAuthRefresh: COMMAND,
  otelHeadersHelper: COMMAND,
  forceLoginOrgUUID: z.union([z.string(), z.array(z.string())]).optional(),
  statusLine: z.looseObject({ type: z.literal("command"), command: z.string() }).optional(),
  enabledPlugins: z.record(z.string(), z.union([z.boolean(), z.array(z.string())])).optional(),
});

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
  const settings = { ...without(given, [...Object.keys(LEFT_OUT), ...UNUSED]), ...mistypedIn(given) };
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

/** The keys that have a wrong type, with empty texts. A cell keeps them, since leaving them out would mend the file. */
export function mistypedIn(settings: JsonObject): JsonObject {
  const keys = (TYPES.safeParse(settings).error?.issues ?? []).map(({ path }) => String(path[0]));
  return Object.fromEntries(keys.map((key) => [key, mapStrings(settings[key], () => "")]));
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
