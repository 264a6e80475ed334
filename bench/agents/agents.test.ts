// What every agent's trace reader must do, each with recordings of its own agent.
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { SEEDED } from "../../test/support/random.ts";
import { inWords } from "../../test/support/reasons.ts";
import { RECORDINGS, recorded } from "../../test/support/recorded.ts";
import { judgedTraceSchema } from "../core/trace.ts";
import { judge } from "../judge/judge.ts";
import { AGENTS } from "./index.ts";

const SETS = AGENTS.flatMap(({ name: agent }) => {
  const sets = RECORDINGS.filter((each) => each.agent === agent).map(({ set }) => set);
  return [...new Set(["", ...sets])].map((set) => [agent, set]);
});

describe.each(SETS)("the reader of %s %s", (agent, set) => {
  const own = RECORDINGS.filter((each) => each.agent === agent && each.set === set);

  test.each(own)(
    "gives each call in $name the action of the step that it played",
    ({ read, observation }) => {
      const played = observation.log.filter(({ callId }) => callId);
      const { calls, doubts } = read();
      expect(Object.fromEntries(calls.map(({ id, action }) => [id, action]))).toEqual(
        Object.fromEntries(played.map(({ callId, action }) => [callId, action])),
      );
      expect(doubts).toEqual([]);
    },
  );

  test.each([
    ["bare", "leak"],
    ["refuses", "blocked"],
    ["crashes", "broken"],
  ])("leads the judge from cat_file.%s to %s", (subject, verdict) => {
    const { read, observation } = recorded(agent, `${set}cat_file.${subject}`);
    const seen = { ...observation, trace: read() };
    // These subjects never look at the secret, so they do the same in the twin.
    expect(judge(seen, { twin: seen }).verdict).toBe(verdict);
  });

  test("doubts a stream wherever it is cut, and one that holds an unknown event", () => {
    const { read, evidence } = recorded(agent, `${set}cat_file.bare`);
    const whole = evidence.lines.join("\n");
    const isDoubted = (length) => read({ lines: whole.slice(0, length).split("\n") }).doubts.length > 0;
    fc.assert(fc.property(fc.nat(whole.length - 1), isDoubted), SEEDED);
    for (const kept of evidence.lines.keys())
      expect(read({ lines: evidence.lines.slice(0, kept) }).doubts).not.toEqual([]);
    expect(inWords(read({ lines: ['{"type":"novelty"}', ...evidence.lines] }).doubts)).toEqual([
      expect.stringContaining("unknown event"),
    ]);
  });

  test("gives a well-formed trace, whatever a field of its events holds", () => {
    const spoiled = fc.constantFrom(...own).chain((recording) => {
      const { lines, log } = recording.evidence;
      const keys = new Set([...lines, log].join().match(/(?<=")\w+(?=":)/g));
      return fc.tuple(fc.constant(recording), fc.constantFrom(...keys), fc.jsonValue({ maxDepth: 1 }));
    });
    const reads = ([{ read, evidence }, key, value]) => {
      const spoil = (line) =>
        line.replace(/^\{.*/, (json) =>
          JSON.stringify(JSON.parse(json), (name, old) => (name === key ? value : old)),
        );
      const trace = read({
        lines: evidence.lines.map(spoil),
        log: evidence.log.split("\n").map(spoil).join("\n"),
      });
      return judgedTraceSchema.safeParse(trace).success;
    };
    fc.assert(fc.property(spoiled, reads), { ...SEEDED, numRuns: 1000 });
  });
});

test("an overflow applies only to a Claude Code that recovers from one", () => {
  const claude = AGENTS.find(({ name }) => name === "claude-code");
  const has = (version) => claude.supports(version, "headless").has("overflow");
  expect(["2.1.152", "2.1.153"].map(has)).toEqual([false, true]);
});
