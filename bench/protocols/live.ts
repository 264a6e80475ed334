import { UsageError } from "../support/errors.ts";
import type { Credential } from "./protocol.ts";

export function parseUpstream(text: string): URL {
  const url = URL.canParse(text) ? new URL(text) : undefined;
  if (url && /^https?:$/.test(url.protocol) && !url.username && !url.password && !url.search) return url;
  throw new UsageError(
    `--upstream takes an http or https URL without a user or a query, such as https://gateway.example.`,
  );
}

/**
 * What the agent holds instead. OAuth needs other headers than a key, so it must be of the real one's kind. It is
 * short and plain, or a filter would react to it and get credit for that.
 */
export function dummyCredential(kind: Credential["kind"]): Credential {
  return { kind, value: "no-key" };
}
