import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { timeBench } from "./child.ts";
import { type Figure, ratio, type Setting } from "./figure.ts";

/**
 * The whole atlas with a plugin of 30,000 files and 300 MB, against the same hook with no other file. Each run has as
 * many cells of the control, whose time is measured by itself and taken off. The copies that are made once count.
 */
export async function measurePlugin({ scratch, jobs }: Setting): Promise<Figure[]> {
  const [small, large] = [pluginAt(join(scratch, "small"), 0), pluginAt(join(scratch, "large"), 30_000)];
  const figures: Figure[] = [];
  for (const sandbox of ["host", "podman"]) {
    const bench = (...more: string[]) =>
      timeBench(["--sandbox", sandbox, "--jobs", String(jobs), ...more], scratch);
    const control = await bench().catch((error: Error) =>
      console.error(`${sandbox} is not measured: ${error.message}`),
    );
    if (!control) continue;
    const perCell = async (plugin: string) =>
      (1000 * ((await bench("--plugin-dir", plugin)).seconds - control.seconds)) / control.cells.length;
    figures.push(
      ratio(
        `a cell with a large ÷ a small plugin, ${sandbox}`,
        1.5,
        await perCell(large),
        await perCell(small),
        "ms",
      ),
    );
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
