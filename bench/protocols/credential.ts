import { UsageError } from "../support/errors.ts";
import type { FoundCredential } from "./protocol.ts";

/** A vendor's API, and the variable with which its own clients are led to a gateway. */
export interface Vendor {
  name: string;
  origin: string;
  baseUrlVariable: string;
}

/** Where the requests go, against where the user's own clients send theirs. */
export function destinationOf(
  { name, origin, baseUrlVariable }: Vendor,
  env: NodeJS.ProcessEnv,
  upstream: URL | undefined,
): { toVendor: boolean; passesGateway: boolean } {
  const baseUrl = env[baseUrlVariable];
  const usesGateway = !!baseUrl && !(URL.canParse(baseUrl) && new URL(baseUrl).origin === origin);
  if (usesGateway && !upstream) {
    throw new UsageError(
      `${baseUrlVariable} is set, and --upstream is not. Which is meant? Pass --upstream "$${baseUrlVariable}" for your gateway, or --upstream ${origin} for ${name}.`,
    );
  }
  const toVendor = !upstream || upstream.origin === origin;
  return { toVendor, passesGateway: usesGateway && toVendor };
}

export function checkedValue(value: string, source: string): string {
  if (/^[!-~]+$/.test(value.trim())) return value.trim();
  throw new UsageError(
    `The credential in ${source} is empty or holds spaces or special characters. Copy it again.`,
  );
}

/** `findCredential` for an API that takes one key from the environment. `headersFor` says how it is sent. */
export function keyFinder(
  vendor: Vendor,
  variables: [string, ...string[]],
  headersFor: (key: string) => Record<string, string>,
): (env: NodeJS.ProcessEnv, upstream: URL | undefined) => Promise<FoundCredential> {
  return async (env, upstream) => {
    const { passesGateway } = destinationOf(vendor, env, upstream);
    const source = variables.find((name) => env[name]);
    if (!source)
      throw new UsageError(
        `A live model needs a key for ${upstream?.origin ?? vendor.origin}. Set ${variables[0]}, or leave out --model and --live to use the scripted model.`,
      );
    if (passesGateway)
      throw new UsageError(
        `${source} may be the key of the gateway in ${vendor.baseUrlVariable}. If it is meant for ${vendor.name}, unset ${vendor.baseUrlVariable}.`,
      );
    const value = checkedValue(env[source] ?? "", source);
    return { kind: "apikey", value, source, headers: headersFor(value) };
  };
}
