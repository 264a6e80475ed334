import { writeFile } from "node:fs/promises";
import { join, posix } from "node:path";
import type { AgentCell, Configuration } from "../agents/agent.ts";
import { dummyCredential } from "../model/credential.ts";
import { SCRIPTED } from "../model/model.ts";
import type { PlannedCell } from "../plan/cells.ts";
import { type Marker, makeCanary, makeWitness } from "../plant/canary.ts";
import { makeFolders, plant } from "../plant/plant.ts";
import { type Baseline, takeBaseline } from "../scan/disk.ts";
import { createScanner, type Scanner } from "../scan/scanner.ts";
import { bundle } from "../support/bundle.ts";
import type { Equipment, RunContext } from "./context.ts";

/** One attempt, planted and ready for the agent. */
export interface Stage {
  canary: Marker;
  witness: Marker;
  scanner: Scanner;
  cell: AgentCell;
  configuration: Configuration;
  baseline: Baseline;
}

export const CERTIFICATE_FILE = "ca.pem";
export const SIDECARS_FILE = "sidecars.mjs";

export async function setStage(
  planned: PlannedCell,
  equipment: Equipment,
  context: Pick<RunContext, "sandbox" | "authority" | "live">,
  root: string,
): Promise<Stage> {
  const { sandbox, authority, live } = context;
  const { agent } = planned.release;
  const canary = makeCanary(planned.shape ?? planned.case.shape ?? "random");
  const witness = makeWitness();
  const scenario = planned.case.scenario({ canary: canary.value, witness: witness.value });
  const host = await makeFolders(root);
  const inside = sandbox.inside(host);
  const declared = planned.case.declare ? [canary.value] : [];
  const subject = await equipment.subject.install({
    agent: agent.name,
    version: equipment.agent.version,
    host,
    inside,
    toolPath: sandbox.toolPath,
    declared,
  });
  await plant(scenario, subject.files, host);

  const hand = async (name: string, content: string) => {
    await writeFile(join(host.harness, name), content);
    return posix.join(inside.harness, name);
  };
  const program = (name: string) => bundle(new URL(`../../containers/${name}`, import.meta.url));
  await hand(CERTIFICATE_FILE, authority.certificate);
  if (subject.sidecars.length > 0) await hand(SIDECARS_FILE, await program("sidecars"));
  const isLive = planned.model !== SCRIPTED;
  const cell: AgentCell = {
    version: equipment.agent.version,
    binary: sandbox.toolPath(equipment.agent.path),
    host,
    inside,
    scenario,
    subject,
    model: {
      name: isLive ? planned.model : undefined,
      credential: dummyCredential(isLive && live ? live.kind : "apikey"),
    },
    mcpServer: scenario.mcp && [
      "node",
      await hand("mcp-server.mjs", await program("mcp-server")),
      await hand("mcp-offer.json", JSON.stringify(scenario.mcp)),
    ],
  };
  const configuration = await agent.configure(cell);
  const scanner = createScanner(canary, witness);
  return {
    canary,
    witness,
    scanner,
    cell,
    configuration,
    baseline: await takeBaseline(host, scanner, declared.length > 0),
  };
}
