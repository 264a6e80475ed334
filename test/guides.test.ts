// Follows each guide as its reader would, in a made-up home. The words after a code block's language say what to do with it:
//   file=PATH    write it to this file
//   exit=N       the command exits with N, and not with 0
//   append=ARG   the command would run the whole atlas, so this argument is added
//   parse-only   the command never ends, or depends on the newest releases. docs.test.ts parses it
// A `text` block is output of the command before it, in which `…` stands for anything.
import { mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { execa } from "execa";
import { expect, test } from "vitest";
import { folder, MAIN, PINNED } from "./support/bench.ts";
import { pathWith } from "./support/homes.ts";
import { blocksOf, PAGES } from "./support/manual.ts";
import { hasPodman } from "./support/needs.ts";
import { EVERYTHING } from "./support/suite.ts";
import { modelThatRuns, serve } from "./support/upstream.ts";

/** A home whose `leak-bench` reads none of this machine's managed settings, and calls no hosted model. */
function readersHome(upstream) {
  const home = folder({
    "project/.git/HEAD": "",
    "etc/managed-settings.json": {},
    // Only its name is read, which makes the pinned version the reader's own.
    [`versions/${PINNED}`]: "#!/bin/sh\nexit 1\n",
    "bin/leak-bench": `#!/bin/sh
case " $* " in
  " audit "*) set -- "$@" --managed-settings "$HOME/etc/managed-settings.json" ;;
  *" --model "* | *" --live "*) export ANTHROPIC_API_KEY=made-up; set -- "$@" --upstream ${upstream} ;;
esac
exec "${process.execPath}" "${MAIN}" "$@"
`,
  });
  symlinkSync(join(home, "versions", PINNED), join(home, "bin/claude"));
  return home;
}

/** Matches the shown output however its lines are wrapped and its columns padded. */
function patternOf(shown) {
  const parts = shown.split("…").map((part) => squeezed(part).replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"));
  return new RegExp(parts.join(".*"));
}

function squeezed(text) {
  return text.replace(/\s+/g, " ").trim();
}

/** It searches among many subjects. advise.test.ts has a smaller search. */
const LONGEST = "docs/guides/choose-a-filter.md";
const GUIDES = PAGES.filter((page) => page.startsWith("docs/guides/") && (EVERYTHING || page !== LONGEST));

test.runIf(hasPodman()).each(GUIDES)("%s works as it is written", async (page) => {
  const home = readersHome((await serve(modelThatRuns(["cat config.env"]))).url);
  const cwd = join(home, "project");
  // The reader has installed what the advice asks for.
  const PATH = `${join(home, "bin")}:${process.env.PATH}:${pathWith({ added: ["bwrap", "socat"] })}`;
  const env = { HOME: home, PATH, NO_COLOR: "1" };
  let last;
  for (const { language, marks, code } of blocksOf(page)) {
    if (marks.file) {
      const path = resolve(cwd, marks.file.replace(/^~/, home));
      mkdirSync(dirname(path), { recursive: true });
      writeFileSync(path, code);
    } else if (language === "text") {
      expect.soft(squeezed(last.stdout), last.stdout).toMatch(patternOf(code));
    } else if (!marks["parse-only"]) {
      expect(language, code).toBe("sh");
      const script = `${code.trim()} ${marks.append ?? ""}`;
      last = await execa("sh", ["-ec", script], { cwd, env, reject: false, all: true });
      expect(last.exitCode, `${script}\n${last.all}`).toBe(Number(marks.exit ?? 0));
    }
  }
  expect(last).toBeDefined();
});
