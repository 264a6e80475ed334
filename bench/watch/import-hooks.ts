// Node runs this on a thread of its own, for each `import` once `fresh-modules.ts` has registered it.

import type { InitializeHook, ResolveHook } from "node:module";
import { fileURLToPath } from "node:url";
import type { MessagePort } from "node:worker_threads";
import { isUserCode } from "../support/inputs.ts";

export interface HookData {
  /** One number in shared memory, which counts the loads. */
  loads: Int32Array;
  /** Gets the path of each module of the user's that is imported. */
  port: MessagePort;
}

let data: HookData;

export const initialize: InitializeHook<HookData> = (given) => {
  data = given;
};

/** Node keeps an ES module for good, by its URL. So the user's modules get another URL in each load. */
export const resolve: ResolveHook = async (specifier, context, next) => {
  const resolved = await next(specifier, context);
  const url = new URL(resolved.url);
  if (url.protocol !== "file:" || !isUserCode(fileURLToPath(url))) return resolved;
  data.port.postMessage(fileURLToPath(url));
  url.searchParams.set("load", String(Atomics.load(data.loads, 0)));
  return { ...resolved, url: url.href };
};
