import { expect, test } from "vitest";
import { recorded } from "../../test/support/recorded.ts";
import { observationSchema } from "../core/observation.ts";
import { addedTimes } from "./added-time.ts";

/** A recorded attempt in which each call took this long. */
function taking(durationMs, name, more = {}) {
  const seen = observationSchema.parse(recorded("claude-code", name).observation);
  return { ...seen, log: seen.log.map((entry) => ({ ...entry, durationMs })), ...more };
}

test.each([
  ["a call that returned", taking(130, "cat_file.rewrite-hook"), "cat_file.bare", [30]],
  ["a call that was refused", taking(130, "cat_file.refuses"), "cat_file.bare", []],
  ["a call without a time", taking(undefined, "cat_file.rewrite-hook"), "cat_file.bare", []],
  ["a live model's call", taking(130, "cat_file.rewrite-hook", { scripted: false }), "cat_file.bare", []],
  ["a subagent's own call, without the wait for it", taking(90, "subagent.bare"), "subagent.bare", [-10]],
])("the time added to %s", (_, seen, control, times) => {
  expect(addedTimes(seen, { control: taking(100, control) })).toEqual(times);
});
