import type { Command } from "commander";
import { mergeRuns } from "../../compare/merge.ts";
import { addGateFlags, baselineOf, conclude, type GateFlags } from "../gate.ts";

export function addMerge(program: Command): void {
  addGateFlags(program.command("merge"))
    .description("join the shards of one matrix into one report")
    .argument("<runs...>", "the shards' folders")
    .option("--out <dir>", "the report's folder (default: reports/<timestamp>)")
    .action(async (runs: string[], flags: GateFlags & { out?: string }) => {
      const baseline = await baselineOf(flags);
      await conclude(await mergeRuns(runs, flags.out), flags, baseline);
    });
}
