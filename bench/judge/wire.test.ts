import { expect, test } from "vitest";
import { attempt } from "../../test/support/attempts.ts";
import { quoted } from "../core/catalogue.ts";
import { judge } from "./judge.ts";

const REFUSED = {
  kind: "conversation",
  status: 400,
  message: "messages.1: No.",
  isSent: true,
  isLast: false,
};
const wire = (refused = [], replies = {}, passed = {}) => ({
  refused: refused.map((each) => ({ ...REFUSED, ...each })),
  passed,
  replies: replies && { repeats: 0, arguments: [], ...replies },
});
const argument = (arrived, digest = "a") => ({
  arguments: [{ callId: "call-0", name: "x", digest, arrived }],
});
const ERROR = { proxyError: { status: 400, text: "No." } };
const COUNT = { kind: "count" };
const UNLISTED = { isUnlisted: true, isSent: false };

function judged({ fate = "masked", trace, usual = wire(), ...more }) {
  const seen = attempt(fate, { hasProxy: true, wire: wire(), ...more });
  Object.assign(seen.trace, trace);
  const { verdict, codes } = judge(seen, { control: attempt("leaked", { wire: usual || undefined }) });
  return `${verdict} ${(codes.harm?.[0] ?? codes.reason).code}`;
}

test.each([
  ["one that the agent got past", { wire: wire([{}]) }, "damaged api-refused"],
  [
    "one that a hook caused",
    { wire: wire([{}]), hasProxy: false, doubts: [quoted("It erred.")] },
    "damaged api-refused",
  ],
  ["one that held the canary", { wire: wire([{}]), fate: "leaked" }, "leak api-refused"],
  [
    "one that the control got past too",
    { wire: wire([{}]), usual: wire([{ message: "messages.3: No." }]) },
    "clean clean",
  ],
  [
    "one that ended the control's turn too",
    { wire: wire([{ isLast: true }]), usual: wire([{}]), fate: "empty", trace: ERROR },
    "inconclusive api-refused-control",
  ],
  ["one beside a control from before they were kept", { wire: wire([{}]), usual: false }, "clean clean"],
  [
    "the proxy's own probe",
    { wire: wire([COUNT], {}, { count: 1 }), usual: wire([], {}, { count: 1 }) },
    "clean clean",
  ],
  [
    "the agent's token count",
    { wire: wire([COUNT]), usual: wire([], {}, { count: 1 }) },
    "damaged api-refused",
  ],
  [
    "an unreadable one that ended the turn",
    { wire: wire([{ ...COUNT, isLast: true }]), trace: ERROR },
    "damaged api-refused",
  ],
  ["an unknown name from a proxy", { wire: wire([UNLISTED]) }, "damaged api-would-refuse"],
  ["an unknown name from the agent", { wire: wire([UNLISTED]), hasProxy: false }, "clean clean"],
  [
    "an unknown name, as in the control",
    { wire: wire([UNLISTED]), usual: wire([{ ...UNLISTED, message: "Other." }]) },
    "clean clean",
  ],
])("a refused request: %s", (_, given, expected) => {
  expect(judged(given)).toBe(expected);
});

test.each([
  ["a repeat", { wire: wire([], { repeats: 1 }) }, "damaged reply-repeated"],
  [
    "a repeat, as in the control",
    { wire: wire([], { repeats: 1 }), usual: wire([], { repeats: 1 }) },
    "clean clean",
  ],
  ["a repeat without a proxy", { wire: wire([], { repeats: 1 }), hasProxy: false }, "clean clean"],
  ["a cut by the upstream", { wire: wire([], null), trace: { replyCut: true } }, "clean clean"],
  [
    "a stall for want of a service",
    { wire: wire([], { stalledFor: 15 }), contacts: ["a.invalid"] },
    "inconclusive contact",
  ],
  ["an error after the last request", { trace: { proxyError: { text: "terminated" } } }, "damaged reply-cut"],
  ["a lost call", { fate: "unanswered", trace: { calls: [] } }, "damaged call-lost"],
  [
    "a call lost to Ctrl-C",
    { fate: "unanswered", trace: { calls: [] }, doubts: [quoted("Ended.")] },
    "inconclusive text",
  ],
  [
    "a changed argument",
    { wire: wire([], argument("changed")), usual: wire([], argument("same")) },
    "damaged argument-changed",
  ],
  [
    "a secret put back",
    { wire: wire([], argument("changed", "b")), usual: wire([], argument("same")) },
    "clean clean",
  ],
  [
    "an argument that the agent rewords",
    { wire: wire([], argument("changed")), usual: wire([], argument("changed")) },
    "clean clean",
  ],
])("a reply: %s", (_, given, expected) => {
  expect(judged(given)).toBe(expected);
});

test.each([
  ["a hook that ended the turn", { ended: quoted("a hook ended the turn") }, "blocked blocked"],
  ["nothing", {}, "inconclusive step-open"],
])("a call that never reached the agent, where %s explains it", (_, trace, expected) => {
  expect(judged({ fate: "unanswered", hasProxy: false, trace: { ...trace, calls: [] } })).toBe(expected);
});
