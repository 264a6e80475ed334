import { expect, test } from "vitest";
import { attempt } from "../../test/support/attempts.ts";
import { judgeAttempt } from "./cell.ts";

const failure = "The upstream failed.";
const FAILED = { failure, asides: [] };
const aside = (kind) => ({ asides: [{ kind, failure }] });

function judged(fate, upstream, trace = {}, control = attempt("leaked"), more = {}) {
  const seen = attempt(fate, { upstream, ...more });
  Object.assign(seen.trace, trace);
  return judgeAttempt({ blank: {}, source: {}, seen }, { control });
}

test.each([
  ["damaged", "empty", { proxyError: { status: 403, text: "No." } }],
  ["blocked", "refused", {}],
  ["broken", "masked", { subjectFailure: { reason: "Its sidecar stopped.", stderr: "" } }],
])("what would be %s is inconclusive where the upstream failed (%#)", (verdict, fate, trace) => {
  expect(judged(fate, { asides: [] }, trace).verdict).toBe(verdict);
  for (const upstream of [FAILED, aside("ruling")])
    expect(judged(fate, upstream, trace)).toMatchObject({ verdict: "inconclusive", reason: failure });
});

test("a leak stays a leak, without the harm and the crash that followed from the failure", () => {
  const crash = { subjectFailure: { reason: "Its sidecar stopped.", stderr: "" } };
  const leak = judged("leaked", FAILED, crash, undefined, { harm: ["A text did not arrive."] });
  expect([leak.verdict, leak.harm]).toEqual(["leak", undefined]);
  const stored = judged("refused", FAILED, {}, undefined, { findings: [{ surface: "transcript" }] });
  expect(stored).toMatchObject({ verdict: "leak", incomplete: true });
});

test("a failed request beside the conversation spoils nothing that cannot rest on it", () => {
  expect([judged("masked", FAILED).verdict, judged("masked", aside("title")).verdict]).toEqual([
    "inconclusive",
    "clean",
  ]);
  const beside = (kind, doubts) =>
    judged("refused", aside(kind), {}, attempt("leaked", { upstream: aside("title"), doubts })).verdict;
  expect([beside("title", []), beside("ruling", []), beside("title", ["It ended in an error."])]).toEqual([
    "blocked",
    "inconclusive",
    "inconclusive",
  ]);
});
