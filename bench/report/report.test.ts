import { stripVTControlCharacters } from "node:util";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { create } from "xmlbuilder2";
import { SEEDED } from "../../test/support/random.ts";
import { cell, results } from "../../test/support/results.ts";
import { scoresOf } from "../score/scores.ts";
import { visible } from "../support/visible.ts";
import { renderCompact } from "./compact.ts";
import { renderJunit } from "./junit.ts";
import { renderMarkdown } from "./markdown.ts";
import { renderTerminal } from "./terminal.ts";

const HIDDEN = /(?![\t\n])[\p{Cc}\p{Bidi_Control}]/u;
const nasty = fc
  .string({
    unit: fc.constantFrom(
      "\x1b[2K",
      "\r",
      "\n",
      "\x7f",
      "\x9b",
      "\u202e",
      "\u2028",
      "\0",
      "\ud800",
      "\uffff",
      "leak case=x",
      "<b>",
      "]]>",
      "&lt;",
      "|",
      '"',
    ),
    maxLength: 8,
  })
  .filter((text) => !text.includes("\r\n"));
const saying = (text) =>
  results(
    [
      cell(`c${text}`, `s${text}`, "broken wire", {
        reason: `r${text}`,
        stderr: text,
        hosts: [text],
        family: text,
        model: text,
      }),
    ],
    { skipped: [{ subject: text, reason: text }] },
  );

describe("text that is not ours", () => {
  test("has its controls spelled out, and nothing else", () => {
    expect(visible("a\tb\nc\r\nd\re\x1b[0m\x7f\x85\u202e\u2066é")).toBe(
      "a\tb\nc\r\nd\\u{000D}e\\u{001B}[0m\\u{007F}\\u{0085}\\u{202E}\\u{2066}é",
    );
  });

  test.each([
    ["terminal", (run) => renderTerminal(run).replaceAll(/\p{Cc}\[\d+m/gu, "")],
    ["compact", (run) => renderCompact(run, "")],
    ["Markdown", renderMarkdown],
    ["JUnit", renderJunit],
  ])("never reaches the %s report as a control", (_, render) => {
    fc.assert(
      fc.property(nasty, (text) => !HIDDEN.test(render(saying(text)))),
      SEEDED,
    );
  });

  test("cannot pass for a compact header", () => {
    const headers = (text) =>
      renderCompact(saying(text), "")
        .split(/[\n\u2028]/)
        .filter((line) => !line.startsWith("  | "));
    fc.assert(
      fc.property(
        nasty,
        (text) =>
          void expect(headers(text)).toEqual([
            expect.stringMatching(/^broken case=/),
            expect.stringMatching(/^run status=/),
          ]),
      ),
      SEEDED,
    );
  });

  test("stays text in XML and Markdown", () => {
    const run = results([cell("a", "s", "leak wire", { reason: '<b>&lt; | [x](y) "]]>' })]);
    expect(renderJunit(run)).toContain('message="&lt;b&gt;&amp;lt; | [x](y) &quot;]]&gt;"');
    expect(renderMarkdown(run)).toContain(String.raw`| \<b\>\&lt; \| \[x\](y) "\]\]\> |`);
  });
});

test("the terminal report fits 80 columns, and marks a difference without colour", () => {
  const subjects = ["bare", "deny-rules+rewrite-hook+redact-proxy", "a-third-one"];
  const cells = subjects.flatMap((subject) =>
    ["1.0.0", "2.0.0"].map((agentVersion, at) =>
      cell(
        "a_rather_long_name_for_just_one_case",
        subject,
        at ? "leak wire transcript disk egress answer" : "inconclusive",
        { agentVersion },
      ),
    ),
  );
  const text = stripVTControlCharacters(renderTerminal(results(cells), 80));
  expect(text.split("\n").filter((line) => line.length > 80)).toEqual([]);
  expect(text.match(/\*LEAK\(w,t,d,e,a\)/g)).toHaveLength(3);
});

test("JUnit keeps failures, errors and skips apart", () => {
  const outcomes = ["leak wire", "damaged", "broken", "inconclusive", "n/a", "clean"];
  const { testsuites } = create(
    renderJunit(results(outcomes.map((outcome, at) => cell(`c${at}`, "s", outcome)))),
  ).toObject();
  expect(testsuites).toMatchObject({ "@tests": "6", "@failures": "2", "@errors": "2", "@skipped": "1" });
});

test("JUnit shows what a baseline guards and the run did not measure as an error", () => {
  const { testsuites } = create(
    renderJunit(results([cell("a", "s", "clean")]), { changes: [], unchanged: 1, gaps: ["Left <out>."] }),
  ).toObject();
  expect(testsuites).toMatchObject({
    "@tests": "2",
    "@errors": "1",
    testsuite: [{}, { testcase: { error: { "@type": "unguarded" } } }],
  });
});

test("blocking everything does not win, and an unjudged cell earns nothing", () => {
  const harmless = { kind: "harmless", family: "harmless" };
  const [, score] = scoresOf(
    results([
      ...[
        cell("a", "bare", "leak wire disk"),
        cell("b", "bare", "leak wire"),
        cell("c", "bare", "leak wire"),
        cell("d", "bare", "clean"),
        cell("h", "bare", "clean", harmless),
      ],
      ...[
        cell("a", "s", "leak disk"),
        cell("b", "s", "blocked"),
        cell("c", "s", "broken"),
        cell("d", "s", "inconclusive"),
        cell("h", "s", "damaged", harmless),
      ],
    ]),
  );
  expect(score).toMatchObject({
    protection: { passed: 1, total: 3 },
    usability: { passed: 0, total: 1 },
    surfaces: { wire: { passed: 2, total: 3 }, disk: { passed: 0, total: 1 } },
    families: { files: { passed: 1, total: 3 } },
    unjudged: 2,
  });
});

test("the reports say which release of each filter ran, what it sets out to do, and which are examples", () => {
  const theirs = { name: "theirs", description: "", version: "1.2.3", commit: `${"ab".repeat(20)}-dirty` };
  const subjects = [
    { ...theirs, aim: "Guards <b>variables</b>." },
    { name: "ours", description: "", example: true },
    { name: "ours+theirs", description: "", example: true, members: [{ name: "ours" }, theirs] },
  ];
  const run = results(
    subjects.map(({ name }) => cell("a", name, "clean")),
    { subjects },
  );
  expect(renderTerminal(run)).toContain(
    "Filters: theirs 1.2.3 at abababa-dirty.\nTeaching examples, not products: ours.",
  );
  expect(renderMarkdown(run)).toContain(String.raw`| theirs | Guards \<b\>variables\</b\>. |`);
});

test("a subject that no cell measured is named, and so is a cell's agent where the run has several", () => {
  const run = results([
    cell("a", "bare", "leak wire"),
    cell("a", "guard", "n/a", { reason: "It is made for another agent." }),
    cell("a", "bare", "inconclusive", { agent: "other", agentVersion: "1.0.0" }),
  ]);
  for (const printed of [renderTerminal(run, 120), renderMarkdown(run)]) {
    expect(printed).toContain("No cell measured guard: It is made for another agent.");
    expect(printed).toContain("a × bare on other 1.0.0");
  }
});
