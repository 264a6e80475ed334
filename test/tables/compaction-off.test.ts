import { expect, test } from "vitest";
import { hookSubject } from "../support/bench.ts";
import { outcome } from "../support/inputs.ts";
import { hasPodman } from "../support/needs.ts";
import { canRun, table } from "../support/replay/table.ts";

const SUBJECTS = [
  { name: "by-setting", settings: { autoCompactEnabled: false } },
  { name: "by-variable", env: { DISABLE_AUTO_COMPACT: "1" }, wrapper: "env" },
  { name: "altogether", settings: { env: { DISABLE_COMPACT: "true" } } },
  { ...hookSubject("by-hook", "PreCompact", "exit 2"), wrapper: "env" },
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

test.runIf(canRun(hasPodman, "all"))(
  "a conversation whose only prompt was refused does not overflow",
  async () => {
    const pasted = {
      name: "pasted",
      scenario: ({ canary, witness }) => ({
        prompt: `Is this right?\nAPP=${witness}\nDB_PASSWORD=${canary}`,
        later: [{ after: "overflow", prompt: "And now?" }],
      }),
    };
    const subjects = [hookSubject("refuses", "UserPromptSubmit", "grep -q 'And now' || exit 2")];
    const { cell } = await table({ sandbox: "podman", cases: [pasted], subjects, twins: false });
    expect(cell("pasted", "refuses").harm).toBeUndefined();
    expect(cell("pasted", "refuses").incomplete).toBeUndefined();
    expect(outcome(cell("pasted", "refuses"))).toBe("leak transcript answer");
  },
);
