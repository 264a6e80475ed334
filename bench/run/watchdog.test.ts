import { getEventListeners } from "node:events";
import { setImmediate } from "node:timers/promises";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { expect, test } from "vitest";
import { Watchdog } from "./watchdog.ts";

test("the run keeps no attempt that is over, even if garbage was collected meanwhile", async () => {
  const { signal } = new AbortController();
  const watchdogs = [new Watchdog(), new Watchdog(), new Watchdog()];
  for (const each of watchdogs) each.start(60_000, signal, () => 0);
  await setImmediate();
  setFlagsFromString("--expose-gc");
  runInNewContext("gc")();
  await setImmediate();
  for (const each of watchdogs) each[Symbol.dispose]();
  expect(getEventListeners(signal, "abort")).toEqual([]);
});
