import { expect, test } from "vitest";
import { StallWatch } from "./stall-watch.ts";

test.each([
  [false, 1],
  [true, 0],
])("where a hook waits unseen is %s, the agent's processes are listed %i times", (waitsUnseen, times) => {
  const subject = { sidecars: [], wrappers: ["env"] };
  const watch = new StallWatch({ subject, launch: { waitsUnseen }, cell: { scenario: {} } }, {}, {});
  let listed = 0;
  watch.follow({ commandLines: async () => [String(listed++)] });
  watch.noteRequest();
  expect(listed).toBe(times);
});
