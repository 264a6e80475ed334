import { dirname } from "node:path";
import { codeOf, messageOf, UsageError } from "../support/errors.ts";
import { unlessAborted } from "../support/race.ts";
import { snippet } from "../support/text.ts";

export interface Published {
  /** By version. */
  tarballs: Map<string, { url: string; integrity: string | undefined }>;
  tags: Record<string, string>;
}

let options: Promise<Record<string, unknown>> | undefined;

/** The user's npm configuration: registries, tokens, proxy and certificates. */
export function npmOptions(): Promise<Record<string, unknown>> {
  options ??= (async () => {
    const { default: Config } = await import("@npmcli/config");
    const { default: known } = await import("@npmcli/config/lib/definitions/index.js");
    // Loading writes to the environment that it is given.
    const config = new Config({
      ...known,
      npmPath: dirname(process.execPath),
      argv: [],
      env: { ...process.env },
    });
    await config.load();
    // Tarballs are large and kept unpacked in our own cache, so npm's is left out.
    return { ...config.flat, cache: undefined, preferOnline: true };
  })();
  return options;
}

/** What the registry lists for a package. */
export async function published(name: string, signal: AbortSignal): Promise<Published> {
  const { default: pacote } = await import("pacote");
  try {
    // pacote may take an aborted request for a network fault, and wait a minute to try it again.
    const packument = await unlessAborted(
      pacote.packument(name, { ...(await npmOptions()), signal }),
      signal,
    );
    const entries = Object.entries(packument.versions).map(
      ([version, { dist }]) => [version, { url: dist.tarball, integrity: dist.integrity }] as const,
    );
    return { tarballs: new Map(entries), tags: packument["dist-tags"] };
  } catch (error) {
    signal.throwIfAborted();
    const cause =
      codeOf(error) === "E404" ? "your npm registry does not have it" : snippet(messageOf(error), 300);
    throw new UsageError(`The npm package ${name} cannot be listed: ${cause}. Check "npm view ${name}".`);
  }
}
