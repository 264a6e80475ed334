import { expect, test, vi } from "vitest";
import { anthropic } from "../protocols/anthropic/index.ts";
import { WireLog } from "./wire-log.ts";

/** Sends a request for each number, which says how many results it holds. */
async function after(steps, prepare = () => {}) {
  const stop = vi.fn();
  const planted = { agent: { protocol: anthropic, tools: {} }, subject: { sidecars: [{}], wrappers: [] } };
  const log = new WireLog(planted, () => 1, stop);
  prepare(log);
  for (const count of steps) {
    const content = Array.from({ length: count }, (_, at) => ({
      type: "tool_result",
      tool_use_id: `t${at}`,
    }));
    const body = Buffer.from(
      JSON.stringify({ tools: [{ name: "Bash" }], messages: [{ role: "user", content }] }),
    );
    await log.watch(async () => {})({ method: "POST", url: "/v1/messages", body }, { statusCode: 200 });
  }
  return [log.observed([]).replies?.repeats, stop.mock.calls.length > 0];
}

test("an attempt ends at the fourth try of one request, which leaves room for an agent's last resort", async () => {
  expect(await after([1, 2, 3, 4])).toEqual([0, false]);
  expect(await after([1, 1, 1, 2, 2, 2])).toEqual([4, false]);
  expect(await after([1, 2, 2, 2, 2])).toEqual([3, true]);
});

test("once the API itself has failed, retries neither count nor end the attempt", async () => {
  expect(await after([1, 1, 1, 1], (log) => log.onFailure())).toEqual([undefined, false]);
});
