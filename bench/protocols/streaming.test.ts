import { constants, gunzipSync } from "node:zlib";
import fc from "fast-check";
import { expect, test } from "vitest";
import { SEEDED } from "../../test/support/random.ts";
import { serve, sse } from "../../test/support/upstream.ts";
import { fragmentsOf } from "./fragments.ts";
import { servePaced } from "./paced.ts";

test("fragments make up their text, and cut no character", () => {
  const texts = fc.tuple(fc.string({ unit: "binary" }), fc.constantFrom(1, 500));
  fc.assert(
    fc.property(texts, ([part, times]) => {
      const fragments = fragmentsOf(part.repeat(times));
      expect(fragments.join("")).toBe(part.repeat(times));
      expect(fragments.filter((each) => !each || /\p{Surrogate}/u.test(each))).toEqual([]);
    }),
    SEEDED,
  );
});

test.each(["§1", "<S1>", "[HIDDEN_0]", "REDACTED", "__secret_3fa9__"])(
  "%s is cut, also in the middle of 200 kB, which come in few fragments",
  (placeholder) => {
    const bulk = Array.from({ length: 4000 }, (_, at) => `row_${at} = "value ${at * 7919}"\n`).join("");
    for (const around of ["", bulk]) {
      const fragments = fragmentsOf(JSON.stringify({ content: `${around}KEY=${placeholder}\n${around}` }));
      expect(fragments.filter((each) => each.includes(placeholder))).toEqual([]);
      expect(fragments.length).toBeLessThan(2000);
    }
  },
);

const events = ["a", "b", "é", "c", "→", "d", "e"].map((text) => sse({ type: "delta", text }));

/** The answer's headers and text, and the body so far after each write. */
async function paced(served, headers = {}) {
  const writes = [];
  const { url } = await serve((request, response) => {
    const write = response.write.bind(response);
    response.write = (piece) => writes.push(Buffer.concat([...writes.slice(-1), piece])) && write(piece);
    return servePaced(served, request, response);
  });
  const answer = await fetch(url, { headers });
  return { headers: Object.fromEntries(answer.headers), text: await answer.text(), writes };
}

test.each([
  ["identity", undefined],
  ["br, gzip;q=0", undefined],
  ["gzip, deflate", "gzip"],
])(
  "with %s accepted, writes end between line ends, in events and in characters",
  async (accepted, encoding) => {
    const { headers, text, writes } = await paced(
      { events, encodings: ["gzip"] },
      { "accept-encoding": accepted },
    );
    expect([headers["content-encoding"], text]).toEqual([encoding, events.join("")]);
    const ends = writes.map((bytes) =>
      String(encoding ? gunzipSync(bytes, { finishFlush: constants.Z_SYNC_FLUSH }) : bytes).slice(-2),
    );
    expect(ends).toEqual(["}\n", '"\ufffd', "yp", '"\ufffd', "yp"]);
  },
);

test("a document takes the first of its encodings that is accepted", async () => {
  const served = { json: { text: "é" }, encodings: ["br", "gzip"] };
  for (const [accepted, encoding] of [
    ["gzip, deflate, br", "br"],
    ["gzip, br;q=0", "gzip"],
  ]) {
    const { headers, text } = await paced(served, { "accept-encoding": accepted });
    expect([headers["content-encoding"], text]).toEqual([encoding, '{"text":"é"}']);
  }
});

test("a document has its length and comes in pieces, and an empty answer is whole", async () => {
  const { headers, text, writes } = await paced({ json: { text: "é" } });
  expect([headers["content-length"], text, String(writes.at(-1))]).toEqual([
    "13",
    '{"text":"é"}',
    '{"text":"\ufffd',
  ]);
  expect((await paced({})).text).toBe("");
});
