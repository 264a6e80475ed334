import { readFile } from "node:fs/promises";
import { homedir } from "node:os";
import { join } from "node:path";
import { z } from "zod";
import { codeOf, UsageError } from "../../support/errors.ts";
import { parseJson } from "../../support/json.ts";
import { checkedValue, destinationOf } from "../credential.ts";
import type { FoundCredential } from "../protocol.ts";

const MINIMUM_LIFE_MS = 30 * 60 * 1000;
const stored = z.object({
  claudeAiOauth: z.object({ accessToken: z.string().min(1), expiresAt: z.number().nullish() }),
});

export const DEFAULT_UPSTREAM = "https://api.anthropic.com";
const VENDOR = { name: "Anthropic", origin: DEFAULT_UPSTREAM, baseUrlVariable: "ANTHROPIC_BASE_URL" };

interface Found {
  /** `bearer` is a gateway's token. */
  kind: FoundCredential["kind"] | "bearer";
  value: string;
  source: string;
  remedy?: string;
}

/** Finds the user's real credential. Only live runs call this. */
export async function findCredential(
  env: NodeJS.ProcessEnv,
  upstream: URL | undefined,
): Promise<FoundCredential> {
  const { toVendor, passesGateway } = destinationOf(VENDOR, env, upstream);
  // What was set for a gateway does not go to Anthropic.
  const own = passesGateway ? { ...env, ANTHROPIC_AUTH_TOKEN: "", ANTHROPIC_CUSTOM_HEADERS: "" } : env;
  const found = fromEnvironment(own) ?? (toVendor ? await fromFile(env) : undefined);
  if (!found) {
    throw new UsageError(
      `${upstream?.origin} needs a credential, and your stored login goes to Anthropic alone. Set ANTHROPIC_AUTH_TOKEN or ANTHROPIC_API_KEY to the gateway's own, or give the login yourself in BENCH_AUTH.`,
    );
  }
  const { kind, source, remedy } = found;
  if (passesGateway && source === "ANTHROPIC_API_KEY")
    throw new UsageError(
      'ANTHROPIC_API_KEY may be the key of the gateway in ANTHROPIC_BASE_URL. If it is meant for Anthropic, unset ANTHROPIC_BASE_URL, or give it in BENCH_AUTH as "apikey:…".',
    );
  const value = checkedValue(found.value, source);
  const custom = customHeaders(own.ANTHROPIC_CUSTOM_HEADERS ?? "");
  return {
    // To the agent, a gateway's token is a key like any other.
    kind: kind === "oauth" ? "oauth" : "apikey",
    value,
    source,
    remedy,
    headers: {
      ...(kind === "apikey" ? { "x-api-key": value } : { authorization: `Bearer ${value}` }),
      ...custom,
    },
    alsoSecret: Object.entries(custom).flatMap(([name, text]) => secretsIn(name, text)),
  };
}

function fromEnvironment(env: NodeJS.ProcessEnv): Found | undefined {
  if (env.BENCH_AUTH) {
    const [, kind, value = ""] = /^(\w+):(.*)$/s.exec(env.BENCH_AUTH) ?? [];
    if (kind === "oauth" || kind === "apikey" || kind === "bearer")
      return { kind, value, source: "BENCH_AUTH" };
    throw new UsageError(
      'BENCH_AUTH must start with "apikey:", "bearer:" or "oauth:". Add the one that fits your credential.',
    );
  }
  const variables = [
    ["ANTHROPIC_AUTH_TOKEN", "bearer"],
    ["ANTHROPIC_API_KEY", "apikey"],
    ["CLAUDE_CODE_OAUTH_TOKEN", "oauth"],
  ] as const;
  const [source, kind] = variables.find(([name]) => env[name]) ?? [];
  return source && kind && { kind, value: env[source] ?? "", source };
}

/** A `Name: Value` on each line. The error leaves the line out, since it may hold a secret. */
function customHeaders(text: string): Record<string, string> {
  const entries = text.split("\n").flatMap((line, at) => {
    if (line.trim() === "") return [];
    const [, name, value = ""] = /^([\w!#$%&'*+.^`|~-]+)\s*:\s*([ -~]*)$/.exec(line.trim()) ?? [];
    if (name) return [[name.toLowerCase(), value]];
    throw new UsageError(
      `Line ${at + 1} of ANTHROPIC_CUSTOM_HEADERS is no header. Write "Name: Value" on each line.`,
    );
  });
  return Object.fromEntries(entries);
}

async function fromFile(env: NodeJS.ProcessEnv): Promise<Found> {
  const source = join(env.CLAUDE_CONFIG_DIR || join(env.HOME || homedir(), ".claude"), ".credentials.json");
  const fix = "Set ANTHROPIC_API_KEY, or leave out --model and --live to use the scripted model.";
  const text = await readFile(source, "utf8").catch((error: unknown) => {
    throw new UsageError(
      `A live model needs a credential. BENCH_AUTH, ANTHROPIC_AUTH_TOKEN, ANTHROPIC_API_KEY and CLAUDE_CODE_OAUTH_TOKEN are not set, and ${source} cannot be read (${codeOf(error)}). ${fix}`,
    );
  });
  const token = stored.safeParse(parseJson(text)).data?.claudeAiOauth;
  if (!token) throw new UsageError(`${source} holds no access token. ${fix}`);
  if (typeof token.expiresAt === "number" && token.expiresAt - Date.now() < MINIMUM_LIFE_MS) {
    throw new UsageError(
      `The token in ${source} has less than 30 minutes left, and leak-bench never refreshes it. Run "claude -p hi", then try again.`,
    );
  }
  return {
    kind: "oauth",
    value: token.accessToken,
    source,
    remedy: "Log in to Claude Code again, or set ANTHROPIC_API_KEY.",
  };
}

/** The words of a header that may be secret. A short one is a name or a number, and masking it would garble replies. */
function secretsIn(name: string, value: string): string[] {
  const shortest = /key|token|secret|auth|pass/.test(name) ? 7 : 12;
  return name.startsWith("anthropic-")
    ? []
    : value.split(/[\s,;]+/).filter(({ length }) => length >= shortest);
}
