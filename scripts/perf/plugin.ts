import { mkdirSync, writeFileSync } from "node:fs";
import { mkdtemp } from "node:fs/promises";
import { dirname, join } from "node:path";
import { claudeCode } from "../../bench/agents/claude/index.ts";
import { CONTROL } from "../../bench/core/results.ts";
import type { RunEvent } from "../../bench/options/options.ts";
import { run } from "../../bench/run/run.ts";
import { emptyAttemptCache } from "./child.ts";
import { type Figure, ratio, type Setting } from "./figure.ts";

const CASES = ["files", "environment", "output", "encoded"];
/** By then the copies that a run makes once are there. */
const WARM_UP = 8;

/** A hook in a plugin of 30,000 files and 300 MB, against the same hook with no other file. */
export async function measurePlugin({ scratch, jobs }: Setting): Promise<Figure[]> {
  const plugins = [pluginAt(join(scratch, "small"), 0), pluginAt(join(scratch, "large"), 30_000)];
  const figures: Figure[] = [];
  for (const sandbox of ["host", "podman"] as const) {
    /** The time that each further case adds to a run, with all its cells, and the whole run's. */
    async function time(pluginDirs: string[]) {
      await emptyAttemptCache(scratch);
      const ends: number[] = [];
      const start = performance.now();
      const onEvent = (event: RunEvent) => {
        if (event.type === "finished" && event.cell.subject === CONTROL) ends.push(performance.now());
      };
      const claudeVersions = [claudeCode.distribution.pinned];
      await run({
        sandbox,
        jobs,
        claudeVersions,
        cases: CASES,
        pluginDirs,
        onEvent,
        out: await mkdtemp(join(scratch, "out-")),
      });
      const steady = ends.slice(WARM_UP);
      return {
        perCase: ((steady.at(-1) ?? 0) - (steady[0] ?? 0)) / (steady.length - 1),
        seconds: Math.round((performance.now() - start) / 1000),
      };
    }
    const control = await time([]).catch((error: Error) =>
      console.error(`${sandbox} is not measured: ${error.message}`),
    );
    if (!control) continue;
    const [small, large] = [await time(plugins.slice(0, 1)), await time(plugins.slice(1))];
    const figure = ratio(
      `a cell with a large ÷ a small plugin, ${sandbox}`,
      1.5,
      large.perCase - control.perCase,
      small.perCase - control.perCase,
      "ms",
    );
    figures.push({
      ...figure,
      detail: `${figure.detail}; whole runs ${large.seconds} s and ${small.seconds} s`,
    });
  }
  return figures;
}

function pluginAt(folder: string, files: number): string {
  const write = (name: string, content: string | Buffer) => {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  };
  const hooks = [{ type: "command", command: 'node "$CLAUDE_PLUGIN_ROOT/hook.mjs"' }];
  write("hooks/hooks.json", JSON.stringify({ hooks: { PostToolUse: [{ hooks }] } }));
  write("hook.mjs", "process.stdin.resume();");
  for (let at = 0; at < files; at++)
    write(
      `node_modules/${Math.floor(at / 100)}/${Math.floor(at / 10) % 10}/${at}.js`,
      Buffer.alloc(10_500, String(at)),
    );
  return folder;
}
