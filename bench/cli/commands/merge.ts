import type { Command } from "commander";
import { OPTIONS } from "../../options/table.ts";
import { mergeShards } from "../../run/merge.ts";
import { flagOf } from "../flags.ts";
import { addGateFlags, type GateFlags, runGated } from "../gate.ts";

export function addMerge(program: Command): void {
  addGateFlags(program.command("merge"))
    .description("join the shards of one matrix into one report")
    .argument("<runs...>", "the shards' folders")
    .addOption(flagOf(OPTIONS.out))
    .action((runs: string[], flags: GateFlags & { out?: string }) =>
      runGated(flags, (compare) => mergeShards(runs, flags.out, compare)),
    );
}
