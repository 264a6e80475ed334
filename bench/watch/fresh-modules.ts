import { createRequire, register } from "node:module";
import { MessageChannel, receiveMessageOnPort } from "node:worker_threads";
import { OWN_EXTENSION } from "../manifest/module.ts";
import { isUserCode, noteInput } from "../support/inputs.ts";
import type { HookData } from "./import-hooks.ts";

const required = createRequire(import.meta.url).cache;
let hooks: HookData | undefined;

/**
 * jiti compiles TypeScript anew each time, but leaves JavaScript and JSON to Node, which keeps them. Until the result
 * is disposed, those are read again too. Disposing notes them as inputs.
 */
export function freshModules(): Disposable {
  hooks ??= registerHooks();
  const { loads, port } = hooks;
  Atomics.add(loads, 0, 1);
  return {
    [Symbol.dispose]() {
      for (let got = receiveMessageOnPort(port); got; got = receiveMessageOnPort(port))
        noteInput(String(got.message));
      for (const path of Object.keys(required).filter(isUserCode)) {
        noteInput(path);
        delete required[path];
      }
    },
  };
}

function registerHooks(): HookData {
  const { port1, port2 } = new MessageChannel();
  const loads = new Int32Array(new SharedArrayBuffer(Int32Array.BYTES_PER_ELEMENT));
  register<HookData>(`./import-hooks${OWN_EXTENSION}`, import.meta.url, {
    data: { loads, port: port2 },
    transferList: [port2],
  });
  return { loads, port: port1 };
}
