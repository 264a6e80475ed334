import { expect, test } from "vitest";
import { withControlsTexts } from "./against-control.ts";

const passage = { own: [], all: [], hasCanary: false, hasWitness: false };

function attempt(...results) {
  const entries = results.map((result) => ({ kind: "result", title: "Bash", ...result }));
  return {
    story: { canary: "canary", witness: "witness", planted: [], timeline: entries },
    sent: {
      folders: [],
      isComplete: true,
      texts: entries.map((entry, at) => ({ ...entry, passage, at, hasEntry: true })),
    },
  };
}

test("what a live model's own earlier step may have changed is not shown as the filter's doing", () => {
  const control = attempt({ step: "test", text: "It fails.", isError: true });
  const passes = { step: "test", text: "It passes.", isError: false };
  const mends = { step: "edit", text: "Done." };
  const before = (...results) =>
    withControlsTexts(attempt(...results), control, false).timeline.at(-1).filtered?.before;
  expect(before(passes)).toBe("It fails.");
  expect(before(mends, passes)).toBeUndefined();
  expect(before(mends, { ...passes, wasTouched: true })).toBe("It fails.");
});
