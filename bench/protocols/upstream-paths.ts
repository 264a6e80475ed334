import type { LiveAccess } from "./protocol.ts";

/**
 * Where a request, whose `url` starts with the API's version, may belong at an upstream. The likelier path is first.
 * Clients differ on whether a base URL includes that version, and a gateway's path does not always show it.
 */
export function upstreamPaths(
  upstream: URL,
  url: string,
  { versionedBaseUrl }: Pick<LiveAccess, "versionedBaseUrl">,
  env: NodeJS.ProcessEnv,
): [string, ...string[]] {
  const base = upstream.pathname.replace(/\/+$/, "");
  const [added, included] = [base + url, base + url.replace(/^\/[^/]+/, "")];
  const endsInVersion = /\/v\d\w*$/.test(base);
  if (!versionedBaseUrl) return endsInVersion ? [added, included] : [added];
  const own = env[versionedBaseUrl] ?? "";
  const isOwn =
    base !== "" && URL.canParse(own) && new URL(own).href.replace(/\/+$/, "") === upstream.origin + base;
  return endsInVersion || isOwn ? [included, added] : [added, included];
}
