import { expect, test } from "vitest";
import { quoted, reasonOf, say, sayFor } from "./catalogue.ts";
import { codesOf, furtherHarm, hasCode, reworded, worded } from "./codes.ts";
import { joined, ReasonError, render } from "./reason.ts";

test("a reason keeps what is ours apart from what is quoted, and nothing that its form does not ask for", () => {
  const call = { tool: "sh", input: "private" };
  expect(say("blocked", { stop: say("refused", call) })).toEqual({
    code: "blocked",
    params: { stop: { code: "refused", quote: { tool: "sh" } } },
  });
});

test.each([
  [
    say("leak", { places: ["wire", "transcript", "disk"] }),
    "The canary was found on the wire, in the transcript and on disk.",
  ],
  [say("step-open", { step: 2, kind: "read" }), "Step 2 of the case (read) never returned."],
  [say("printed", { said: "{said} $& {#step}" }), "It printed: {said} $& {#step}"],
  [joined("clauses", quoted("a"), undefined, quoted("b")), "a; b"],
  [joined("remedied", quoted("It failed"), quoted("Mend it.")), "It failed. Mend it."],
  [{ code: "printed" }, "It printed: … not shared …"],
  [{ code: "constructor" }, "… not shared …"],
  [sayFor("toy", { slow: "It took {#seconds} s." })("slow", { seconds: 3 }), "It took 3 s."],
])("%j reads as %j", (reason, text) => {
  expect(render(reason)).toBe(text);
});

test("an error carries its reason, and any other is quoted", () => {
  expect(reasonOf(new ReasonError(say("interrupted")))).toEqual({ code: "interrupted" });
  expect(reasonOf(new Error("No."))).toEqual({ code: "text", quote: { text: "No." } });
});

test("a result's words and codes change together", () => {
  const [first, second] = ["a", "b"].map((file) => say("file-changed", { file }));
  const result = worded({ reason: say("damaged", { harm: first }), harm: [first, second] });
  expect(furtherHarm(result)).toEqual(["The file b did not end up as it should."]);
  expect([hasCode(result, "file-changed"), hasCode(result, "contact")]).toEqual([true, false]);
  expect(reworded(result, { reason: say("intact"), harm: undefined })).toStrictEqual({
    reason: "The harmless content arrived intact.",
    codes: { reason: { code: "intact" } },
  });
});

test("the words of a result without codes are quotes", () => {
  expect(codesOf({ reason: "Why.", harm: ["Lost."] })).toEqual({
    reason: quoted("Why."),
    harm: [quoted("Lost.")],
  });
});
