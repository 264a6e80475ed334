import type { Command } from "commander";
import { OPTIONS } from "../../options/table.ts";
import { rejudgeRun } from "../../run/rejudge.ts";
import { flagOf } from "../flags.ts";
import { addGateFlags, conclude, type GateFlags, gateOf } from "../gate.ts";

export function addRejudge(program: Command): void {
  addGateFlags(program.command("rejudge"))
    .description("judge a stored run's observations again, into a new report; no agent runs")
    .argument("<run>", "a report's folder or its results.json")
    .addOption(flagOf(OPTIONS.out))
    .action(async (run: string, flags: GateFlags & { out?: string }) => {
      const gate = await gateOf(flags);
      await conclude(await rejudgeRun(run, flags.out, gate), gate, flags.reporter);
    });
}
