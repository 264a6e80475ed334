import { setImmediate } from "node:timers/promises";
import { expect, test } from "vitest";
import { Budget } from "./budget.ts";

const NEVER = new Promise(() => {});

/** What clients spend in all, each asking again and again until it is refused. */
async function spentBy(clients, budget, expected, cost) {
  let spent = 0;
  const loop = async () => {
    for (;;) {
      const pay = await budget.admit(expected, NEVER);
      if (typeof pay !== "function") return;
      await setImmediate();
      spent += cost;
      pay(cost);
    }
  };
  await Promise.all(Array.from({ length: clients }, loop));
  return spent;
}

test.each([3, 50, 1])(
  "8 clients that expect to pay $%d, and pay $3, pass a limit of $100 by less than that",
  async (expected) => {
    const budget = new Budget(100);
    expect(await spentBy(8, budget, expected, 3)).toBe(102);
    expect(budget.hasRefused).toBe(true);
    expect([budget.refusal({ model: "live" }), budget.refusal({ model: "scripted" })]).toEqual([
      { code: "cost-before", params: { limit: 100 } },
      undefined,
    ]);
  },
);

test("a request that waits goes on if money is left, and stops waiting if its client is gone", async () => {
  const budget = new Budget(1);
  const pay = await budget.admit(5, NEVER);
  const waiting = budget.admit(5, NEVER);
  expect(await budget.admit(5, Promise.resolve())).toBeUndefined();
  pay(0.5);
  expect([await waiting, budget.hasRefused]).toEqual([expect.any(Function), false]);
});
