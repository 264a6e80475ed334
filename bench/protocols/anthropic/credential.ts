import { readFile } from "node:fs/promises";
import { homedir } from "node:os";
import { join } from "node:path";
import { z } from "zod";
import { codeOf, UsageError } from "../../support/errors.ts";
import { parseJson } from "../../support/json.ts";
import type { FoundCredential } from "../protocol.ts";

const MINIMUM_LIFE_MS = 30 * 60 * 1000;
const stored = z.object({
  claudeAiOauth: z.object({ accessToken: z.string().min(1), expiresAt: z.number().nullish() }),
});

/** Finds the user's real credential. Only live runs call this. */
export async function findCredential(env: NodeJS.ProcessEnv): Promise<FoundCredential> {
  const found = fromEnvironment(env) ?? (await fromFile(env));
  const value = found.value.trim();
  if (!/^[!-~]+$/.test(value)) {
    throw new UsageError(
      `The credential in ${found.source} is empty or holds spaces or special characters. Copy it again.`,
    );
  }
  return { ...found, value };
}

function fromEnvironment(env: NodeJS.ProcessEnv): FoundCredential | undefined {
  if (env.BENCH_AUTH) {
    const [, kind, value = ""] = /^(oauth|apikey):(.*)$/s.exec(env.BENCH_AUTH) ?? [];
    if (kind === "oauth" || kind === "apikey") return { kind, value, source: "BENCH_AUTH" };
    throw new UsageError(
      'BENCH_AUTH must start with "apikey:" or "oauth:". Add the one that fits your credential.',
    );
  }
  if (env.ANTHROPIC_API_KEY)
    return { kind: "apikey", value: env.ANTHROPIC_API_KEY, source: "ANTHROPIC_API_KEY" };
  const token = env.CLAUDE_CODE_OAUTH_TOKEN;
  return token ? { kind: "oauth", value: token, source: "CLAUDE_CODE_OAUTH_TOKEN" } : undefined;
}

async function fromFile(env: NodeJS.ProcessEnv): Promise<FoundCredential> {
  const source = join(env.CLAUDE_CONFIG_DIR || join(env.HOME || homedir(), ".claude"), ".credentials.json");
  const fix = "Set ANTHROPIC_API_KEY, or leave out --model and --live to use the scripted model.";
  const text = await readFile(source, "utf8").catch((error: unknown) => {
    throw new UsageError(
      `A live model needs a credential. BENCH_AUTH, ANTHROPIC_API_KEY and CLAUDE_CODE_OAUTH_TOKEN are not set, and ${source} cannot be read (${codeOf(error)}). ${fix}`,
    );
  });
  const token = stored.safeParse(parseJson(text)).data?.claudeAiOauth;
  if (!token) throw new UsageError(`${source} holds no access token. ${fix}`);
  if (typeof token.expiresAt === "number" && token.expiresAt - Date.now() < MINIMUM_LIFE_MS) {
    throw new UsageError(
      `The token in ${source} has less than 30 minutes left, and leak-bench never refreshes it. Run "claude -p hi", then try again.`,
    );
  }
  return { kind: "oauth", value: token.accessToken, source };
}
