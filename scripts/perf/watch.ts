import { appendFileSync, cpSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { claudeCode } from "../../bench/agents/claude/index.ts";
import { CONTROL } from "../../bench/core/results.ts";
import { readRun } from "../../bench/results/read.ts";
import { packageRoot } from "../../bench/support/locations.ts";
import { CLI } from "./child.ts";
import { type Figure, median, ratio, type Setting } from "./figure.ts";

const VERDICT = /^\[\d+\/\d+\] .+ × (\S+): /;

/** The time from a save to the first verdict, for the hook that `init` writes on the whole atlas. */
export async function measureWatch(setting: Setting): Promise<Figure[]> {
  const figures: Figure[] = [];
  for (const sandbox of ["host", "podman"]) {
    await timeSaves(sandbox, setting).then(
      (figure) => figures.push(figure),
      (error: Error) => console.error(`${sandbox} is not measured: ${error.message}`),
    );
  }
  return figures;
}

async function timeSaves(sandbox: string, { scratch, jobs, rounds }: Setting): Promise<Figure> {
  const [subject, out] = [join(scratch, `watched-${sandbox}`), join(scratch, `watch-out-${sandbox}`)];
  cpSync(join(packageRoot, "templates/subject"), subject, { recursive: true });
  const start = performance.now();
  const child = execa(
    process.execPath,
    [
      CLI,
      ...["--watch", "--subject", subject, "--sandbox", sandbox, "--jobs", String(jobs), "--out", out],
      ...["--claude-version", claudeCode.distribution.pinned],
    ],
    { reject: false, stdout: "ignore", env: { FORCE_COLOR: "0" } },
  );
  const lines = child.iterable({ from: "stderr" })[Symbol.asyncIterator]();
  async function until(isWanted: (line: string) => boolean): Promise<void> {
    for (let line = await lines.next(); !line.done; line = await lines.next()) {
      if (line.value.startsWith("error:")) throw new Error(line.value);
      if (isWanted(line.value)) return;
    }
    throw new Error("The watch ended by itself.");
  }
  const subjectsVerdict = () => until((line) => (VERDICT.exec(line)?.[1] ?? CONTROL) !== CONTROL);

  try {
    await subjectsVerdict();
    const first = performance.now() - start;
    await until((line) => line.startsWith("Waiting"));
    const { cells } = (await readRun(out)).results;
    // The control has no hook, so its cells are the quicker ones.
    const oneCell = median(
      cells.filter((each) => each.subject === CONTROL && each.attempts === 1).map((each) => each.durationMs),
    );
    const waits: number[] = [];
    // The first save meets an idle watch, and each later one a round that it must cancel.
    for (let save = 0; save <= rounds; save++) {
      appendFileSync(join(subject, "hook.mjs"), `// Save ${save}\n`);
      const savedAt = performance.now();
      await until((line) => line.startsWith("Round"));
      await subjectsVerdict();
      waits.push(performance.now() - savedAt);
    }
    const figure = ratio(
      `slowest first verdict after a save ÷ one cell, ${sandbox}`,
      5,
      Math.max(...waits),
      oneCell,
      "ms",
    );
    const each = waits.map(Math.round).join(", ");
    return {
      ...figure,
      detail: `${figure.detail}; saves ${each} ms; ${Math.round(first)} ms from the start`,
    };
  } finally {
    child.kill("SIGINT");
    await lines.return?.();
    await child;
  }
}
