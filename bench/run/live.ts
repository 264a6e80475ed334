import { SCRIPTED } from "../core/results.ts";
import type { RunConfig } from "../options/config.ts";
import type { Forwarder } from "../protocols/forward.ts";
import type { Credential, FoundCredential, ModelRequest, Protocol } from "../protocols/protocol.ts";
import { snippet } from "../support/text.ts";

/** The way to one protocol's real API. The credential itself stays inside `respond`. */
export interface LiveModel {
  respond: Forwarder;
  /** In US dollars, or `undefined` for a request that is free. */
  expectedCost(request: ModelRequest): number | undefined;
  origin: string;
  credentialKind: Credential["kind"];
}

/**
 * Finds each protocol's own credential, and tells the user which goes where. Once an upstream rejects its credential,
 * `onRejected` gets the message for the user, and nothing more is sent there.
 */
export async function connectLive(
  { upstreams, given }: Pick<RunConfig, "upstreams" | "given">,
  notify: (message: string) => void,
  onRejected?: (message: string) => void,
): Promise<Map<Protocol, LiveModel>> {
  const live = new Map<Protocol, LiveModel>();
  for (const [protocol, upstream] of upstreams) {
    const { liveResponder } = await import("../protocols/forward.ts");
    const { expectedCost } = await import("../protocols/exchange.ts");
    const { origin } = upstream;
    const credential = await protocol.live.findCredential(
      process.env,
      given.has("upstream") ? upstream : undefined,
    );
    notify(`Using the ${nameOf(credential)} for ${origin}.`);

    const forward = liveResponder(protocol, upstream, credential);
    let isRejected = false;
    live.set(protocol, {
      async respond(request, response, signal) {
        if (isRejected) return void response.destroy();
        const exchange = await forward(request, response, signal);
        if (exchange?.rejectsKey && !isRejected) {
          isRejected = true;
          const said = snippet(exchange.failure ?? "", 300).replace(/\.$/, "");
          onRejected?.(
            `The upstream ${origin} rejected the ${nameOf(credential)}. It ${said}. ${credential.remedy ?? `Set ${credential.source} to one that is valid there.`}`,
          );
        }
        return exchange;
      },
      expectedCost: (request) => expectedCost(protocol.live.answers, request),
      origin,
      credentialKind: credential.kind,
    });
  }
  return live;
}

/** Tells the user of each live model whose price is a guess. */
export async function notePrices({ choices }: RunConfig, notify: (message: string) => void): Promise<void> {
  for (const model of new Set(choices.flatMap(({ models }) => models))) {
    const notice = model !== SCRIPTED && (await import("../protocols/prices.ts")).priceNotice(model);
    if (notice) notify(notice);
  }
}

function nameOf({ kind, source }: FoundCredential): string {
  return `${kind === "oauth" ? "OAuth token" : "API key"} from ${source}`;
}
