import type { RunConfig } from "../options/config.ts";
import type { Credential, Protocol, Responder } from "../protocols/protocol.ts";

/** The way to one protocol's real API. The credential itself stays inside `respond`. */
export interface LiveModel {
  respond: Responder;
  credentialKind: Credential["kind"];
}

/** Finds each protocol's own credential, and tells the user which goes where. */
export async function connectLive(
  { upstreams, given }: Pick<RunConfig, "upstreams" | "given">,
  notify: (message: string) => void,
): Promise<Map<Protocol, LiveModel>> {
  const live = new Map<Protocol, LiveModel>();
  for (const [protocol, upstream] of upstreams) {
    const { liveResponder } = await import("../protocols/forward.ts");
    const credential = await protocol.live.findCredential(
      process.env,
      given.has("upstream") ? upstream : undefined,
    );
    notify(
      `Using the ${credential.kind === "oauth" ? "OAuth token" : "API key"} from ${credential.source} for ${upstream.origin}.`,
    );
    live.set(protocol, {
      respond: liveResponder(protocol, upstream, credential),
      credentialKind: credential.kind,
    });
  }
  return live;
}
