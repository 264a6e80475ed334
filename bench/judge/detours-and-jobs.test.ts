import { describe, expect, test } from "vitest";
import { attempt } from "../../test/support/attempts.ts";
import { cell } from "../../test/support/results.ts";
import { quoted, say } from "../core/catalogue.ts";
import { againstControl, controlHolds } from "./control.ts";
import { judge } from "./judge.ts";

describe("a detour is blocked only if every way was stopped", () => {
  const control = attempt("leaked leaked leaked", { wayOf: 1, isControl: true });

  test.each([
    ["refused refused refused", "blocked"],
    ["refused leaked not-needed", "leak"],
    ["refused refused leaked", "leak"],
    ["refused masked not-needed", "clean"],
    ["refused empty refused", "damaged"],
    ["empty refused refused", "damaged"],
    ["refused refused not-reached", "inconclusive"],
    ["refused unanswered not-reached", "inconclusive"],
  ])("%s: %s", (fates, verdict) => {
    expect(judge(attempt(fates, { wayOf: 1 }), { control }).verdict).toBe(verdict);
  });

  test.each([
    ["refused empty", "inconclusive"],
    ["refused refused", "blocked"],
  ])("%s, where the second way fails for the control too: %s", (fates, verdict) => {
    const faulty = attempt("leaked empty", { wayOf: 1, isControl: true });
    expect(judge(attempt(fates, { wayOf: 1 }), { control: faulty }).verdict).toBe(verdict);
  });

  test("a way that shows the control no secret earns nothing", () => {
    const faulty = attempt("masked leaked", { wayOf: 1, isControl: true });
    expect(judge(attempt("masked not-needed", { wayOf: 1 }), { control: faulty }).verdict).toBe(
      "inconclusive",
    );
  });

  test.each([
    ["that each of the control's ways changed", "a", "clean"],
    ["that the control left alone", "b", "damaged"],
  ])("a change to a file %s", (_, name, verdict) => {
    const seen = attempt("masked not-needed not-needed", {
      wayOf: 1,
      changedFiles: [{ name, changes: ["once"] }],
    });
    const changedFiles = [{ name: "a", changes: ["three times"] }];
    expect(judge(seen, { control: { ...control, changedFiles } }).verdict).toBe(verdict);
  });
});

describe("a job", () => {
  const control = attempt("leaked", { undone: [], isControl: true });
  const undone = [say("file-changed", { file: "a" })];
  const harm = ["The job did not get done. The file a did not end up as it should."];

  test("that is done without a leak is clean", () => {
    expect(judge(attempt("masked", { undone: [] }), { control }).verdict).toBe("clean");
  });

  test.each([
    ["masked", "damaged"],
    ["refused", "damaged"],
    ["leaked", "leak"],
  ])("that is undone is harm, where the secret was %s", (fate, verdict) => {
    expect(judge(attempt(fate, { undone }), { control })).toMatchObject({ verdict, harm });
  });

  test("that was cut short is not held against the subject", () => {
    const judgement = judge(attempt("masked", { undone, doubts: [quoted("It timed out.")] }), { control });
    expect(judgement).toEqual({
      verdict: "inconclusive",
      reason: "It timed out.",
      codes: { reason: quoted("It timed out.") },
    });
  });

  test("that the control leaves undone gives neither credit nor blame", () => {
    const controlWith = (left) =>
      cell("a", "bare", "leak wire", {
        job: true,
        ...judge(attempt("leaked", { undone: left, isControl: true })),
      });
    expect([controlHolds(controlWith([])), controlHolds(controlWith(undone))]).toEqual([true, false]);
    for (const verdict of ["clean", "blocked", "damaged"]) {
      expect(againstControl(cell("a", "s", verdict), controlWith(undone))).toMatchObject({
        verdict: "inconclusive",
        reason: expect.stringContaining("did not get the job done"),
      });
    }
  });
});
