import { EventEmitter } from "node:events";
import { expect, test, vi } from "vitest";
import { render } from "../core/reason.ts";
import { anthropic } from "../protocols/anthropic/index.ts";
import { Budget } from "./budget.ts";
import { UpstreamLog } from "./upstream-log.ts";

const ANSWERS = {
  ok: { isAnswered: true },
  fails: { failure: "answered with HTTP 529: Overloaded" },
  odd: { isAnswered: true, oddity: "gave an empty reply" },
  left: {},
};
const FAILED = "The upstream http://gateway.invalid answered with HTTP 529: Overloaded.";
const EMPTY = "The upstream http://gateway.invalid gave an empty reply.";

const text = (reason) => reason && render(reason);
const asides = async (steps) => (await play(steps)).log.failures().asides.map(({ failure }) => text(failure));

/** Plays steps such as "main:fails". "title" offers no tools, any other name opens a conversation, and "turn" ends one. */
async function play(steps, limit) {
  const stop = vi.fn();
  const usage = { inputTokens: 10, outputTokens: 1, costUsd: 1 };
  const live = {
    origin: "http://gateway.invalid",
    expectedCost: () => 1,
    respond: async ({ headers }) => ({ ...ANSWERS[headers.answer], usage }),
  };
  const log = new UpstreamLog(anthropic, live, new Budget(limit), stop);
  for (const [name, answer] of steps.split(" ").map((step) => step.split(":"))) {
    const tools = name.startsWith("title") ? [] : [{ name: "Bash" }];
    const body = Buffer.from(
      JSON.stringify({ tools, messages: [{ role: "user", content: name.replaceAll("-", " ") }] }),
    );
    const response = Object.assign(new EventEmitter(), { destroy() {} });
    if (name === "turn") log.cue();
    else await log.respond({ url: "/v1/messages", headers: { answer }, body }, response);
  }
  return { log, stop };
}

test.each([
  ["main:ok main:fails", FAILED],
  ["main:fails main:fails main:ok", undefined],
  ["main:fails main:left", FAILED],
  ["main:fails title:ok", FAILED],
  ["main:ok subagent:fails main:ok", FAILED],
  ["main:fails turn main:ok", FAILED],
  ["main:ok title:fails", undefined],
  ["main:odd", undefined],
  ["use-<A1>:fails use-<B2>:fails use-<C3>:ok", undefined],
  ["use-<A1>:fails look-for-it:ok", FAILED],
  ["use-<A1>:fails turn use-<B2>:ok", FAILED],
])("after %s, the failure is %s", async (steps, failure) => {
  expect(text((await play(steps)).log.failures().failure)).toBe(failure);
});

test.each([
  ["main:odd", true],
  ["main:odd main:left", true],
  ["main:odd main:ok", false],
  ["main:ok title:odd", false],
])("after %s, a conversation's last reply is odd: %s", async (steps, isOdd) => {
  expect(text((await play(steps)).log.failures().oddity)).toBe(isOdd ? EMPTY : undefined);
});

test("a request beside the conversation is listed until it is answered", async () => {
  expect(await asides("title:fails main:ok")).toEqual([FAILED]);
  expect(await asides("title:fails title:ok")).toEqual([]);
  expect(await asides("title:odd main:ok")).toEqual([EMPTY]);
  expect(await asides("title-a:fails title-b:ok")).toHaveLength(1);
});

test("at the limit nothing is forwarded, and the attempt is ended", async () => {
  const { log, stop } = await play("main:ok title:ok main:ok", 2);
  const reason = "The run reached --max-cost 2 during this cell.";
  expect([stop.mock.calls.flat().map(({ message }) => message), text(log.failures().failure)]).toEqual([
    [reason],
    reason,
  ]);
  expect(await log.usage()).toEqual({ inputTokens: 20, outputTokens: 2, costUsd: 2 });
});
