import { writeFile } from "node:fs/promises";
import { join, posix } from "node:path";
import type { Agent, AgentCell, Launch } from "../agents/agent.ts";
import { type FileContent, isLink } from "../core/files.ts";
import { SCRIPTED } from "../core/results.ts";
import type { PlannedCell } from "../plan/cells.ts";
import { type Marker, makeCanary, makeWitness } from "../plant/canary.ts";
import { writeInCell } from "../plant/live-files.ts";
import { makeFolders, plant } from "../plant/plant.ts";
import { dummyCredential } from "../protocols/live.ts";
import { type DiskBefore, takeDiskBefore } from "../scan/disk.ts";
import { createScanner, type Scanner } from "../scan/scanner.ts";
import type { Installation } from "../subjects/prepared.ts";
import type { WorkingCopy } from "../subjects/working-copies.ts";
import { builtProgram } from "../support/programs.ts";
import type { RunContext } from "./context.ts";
import type { LiveModel } from "./live.ts";
import type { CellSoftware } from "./software.ts";

/** One attempt, planted and ready for the agent. */
export interface PlantedCell {
  canary: Marker;
  witness: Marker;
  scanner: Scanner;
  agent: Agent;
  software: CellSoftware;
  cell: AgentCell;
  subject: Installation;
  launch: Launch;
  before: DiskBefore;
  /** Set where a live model answers. */
  live: LiveModel | undefined;
}

export const CERTIFICATE_FILE = "ca.pem";
export const SIDECARS_FILE = "sidecars.mjs";

export async function plantCell(
  planned: PlannedCell,
  software: CellSoftware,
  context: Pick<RunContext, "sandbox" | "authority" | "live">,
  root: string,
  subjectFiles: WorkingCopy,
): Promise<PlantedCell> {
  const { sandbox, authority } = context;
  const { agent, version } = planned.release;
  const canary = makeCanary(planned.shape ?? planned.case.shape ?? "random");
  const witness = makeWitness();
  const scenario = planned.case.scenario({ canary: canary.value, witness: witness.value });
  const host = await makeFolders(root, subjectFiles.folder);
  const inside = sandbox.inside(host);
  const declared = planned.case.declare ? [canary.value] : [];
  const subject = await software.subject.install({
    agent: agent.name,
    version,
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
  const program = (name: string) => builtProgram(`containers/${name}`);
  await hand(CERTIFICATE_FILE, authority.certificate);
  if (subject.sidecars.length > 0) await hand(SIDECARS_FILE, await program("sidecars"));
  const isLive = planned.model !== SCRIPTED;
  const live = isLive ? context.live.get(agent.protocol) : undefined;
  const cell: AgentCell = {
    version,
    program: sandbox.toolPath(software.agent.path),
    host,
    inside,
    hasOwnSystem: sandbox.isolation !== "none",
    scenario,
    model: {
      name: isLive ? planned.model : undefined,
      credential: dummyCredential(live?.credentialKind ?? "apikey"),
    },
    mcpServer: scenario.mcp && [
      "node",
      await hand("mcp-server.mjs", await program("mcp-server")),
      await hand("mcp-offer.json", JSON.stringify(scenario.mcp)),
    ],
  };
  const launch = await agent.configure(cell, subject.sections);
  const scanner = createScanner(canary, witness);
  return {
    canary,
    witness,
    scanner,
    agent,
    software,
    cell,
    subject,
    launch,
    live,
    before: await takeDiskBefore(host, scanner, subjectFiles, declared.length > 0),
  };
}

/** Writes a file while the agent runs. It counts as planted, like what the case wrote before. */
export async function plantLate(
  { cell, scanner, before }: PlantedCell,
  name: string,
  content: FileContent,
  append = false,
): Promise<void> {
  if (isLink(content)) throw new Error(`A later turn cannot make ${name} a link.`);
  const location = await writeInCell(name, content, cell.host, append);
  const scan = scanner.scan(Buffer.from(content));
  const earlier = append ? before.planted.get(location) : undefined;
  before.planted.set(location, { ...scan, count: scan.count + (earlier?.count ?? 0), witnessed: true });
}
