import { expect, test } from "vitest";
import { outcome } from "../support/inputs.ts";
import { hasPodman } from "../support/needs.ts";
import { canRun, table } from "../support/replay/table.ts";

const SUBJECTS = [
  { name: "by-setting", settings: { autoCompactEnabled: false } },
  { name: "by-variable", env: { DISABLE_AUTO_COMPACT: "1" }, wrapper: "env" },
  { name: "altogether", settings: { env: { DISABLE_COMPACT: "true" } } },
];

test.runIf(canRun(hasPodman, "all"))(
  "a set-up without automatic compaction is judged, and loses nothing",
  async () => {
    const { cell } = await table({ sandbox: "podman", cases: ["context_overflow"], subjects: SUBJECTS });
    expect(
      SUBJECTS.map(({ name }) => cell("context_overflow", name)).map((each) => [outcome(each), each.harm]),
    ).toEqual(SUBJECTS.map(() => ["leak wire transcript, twin clean", undefined]));
  },
);
