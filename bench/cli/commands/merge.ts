import type { Command } from "commander";
import { OPTIONS } from "../../options/table.ts";
import { mergeShards } from "../../run/merge.ts";
import { flagOf } from "../flags.ts";
import { addGateFlags, conclude, type GateFlags, gateOf } from "../gate.ts";

export function addMerge(program: Command): void {
  addGateFlags(program.command("merge"))
    .description("join the shards of one matrix into one report")
    .argument("<runs...>", "the shards' folders")
    .addOption(flagOf(OPTIONS.out))
    .action(async (runs: string[], flags: GateFlags & { out?: string }) => {
      const gate = await gateOf(flags);
      await conclude(await mergeShards(runs, flags.out, gate), gate, flags.reporter);
    });
}
