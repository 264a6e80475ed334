import type { Command } from "commander";
import { unpackEvidence } from "../../results/evidence/open.ts";
import { visibleLine } from "../../support/visible.ts";
import { tell } from "../output.ts";

export function addEvidence(program: Command): void {
  program
    .command("evidence")
    .description("unpack a cell's evidence, and print its folder")
    .argument("<run>", "a report's folder or its results.json")
    .argument("<cell>", "the cell's id, or its case and subject, as in cat_file.bare")
    .action(async (run: string, cell: string) => {
      const [deciding = "", ...others] = await unpackEvidence(run, cell);
      console.log(visibleLine(deciding));
      for (const folder of others) tell(`Also unpacked: ${folder}`);
    });
}
