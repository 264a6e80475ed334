import { existsSync } from "node:fs";
import { readdir, readFile, writeFile } from "node:fs/promises";
import { join, relative, resolve } from "node:path";
import type { Command } from "commander";
import { commandOf } from "../../report/command.ts";
import { UsageError } from "../../support/errors.ts";
import { packageRoot } from "../../support/locations.ts";
import { visibleLine } from "../../support/visible.ts";
import { makeFolder } from "../../support/write.ts";

const KINDS = ["subject", "case"];

export function addInit(program: Command): void {
  program
    .command("init")
    .description("scaffold a subject and a case that are ready to run")
    .usage("[subject|case] [dir]")
    .argument("[kind]", "subject or case (default: both)")
    .argument("[dir]", "where to write them (default: my-filter)")
    .action(async (first: string | undefined, second: string | undefined) => {
      const hasKind = KINDS.includes(first ?? "");
      if (second && !hasKind)
        throw new UsageError(`init makes a subject or a case, not "${first}". Try "init subject ${second}".`);
      const kinds = hasKind ? [first ?? ""] : KINDS;
      const folder = resolve((hasKind ? second : first) ?? "my-filter");
      const sources = kinds.map((kind) => join(packageRoot, "templates", kind));
      const files = (
        await Promise.all(
          sources.map(async (source) =>
            (await readdir(source)).map((name) => [join(source, name), join(folder, name)] as const),
          ),
        )
      ).flat();
      const taken = files.find(([, target]) => existsSync(target));
      if (taken)
        throw new UsageError(`${taken[1]} already exists, so nothing was written. Name another folder.`);

      await makeFolder(folder);
      for (const [source, target] of files) {
        await writeFile(target, await readFile(source), { flag: "wx" });
        console.log(`Wrote ${visibleLine(relative(".", target))}`);
      }
      const args = kinds.flatMap((kind) => [`--${kind}`, relative(".", join(folder, `${kind}.yaml`))]);
      console.log(
        `\nRun it:\n  ${visibleLine(commandOf([...args, "--case", "cat_file"]))}\nWithout podman or Docker, add --sandbox host.`,
      );
    });
}
