import { setTimeout as sleep } from "node:timers/promises";
import { say } from "../core/catalogue.ts";
import { ReasonError } from "../core/reason.ts";
import type { SandboxProcess } from "../sandbox/sandbox.ts";
import { entriesOf } from "../support/json.ts";
import type { AgentOutput } from "./agent-output.ts";
import { isBehindSubject, type PlantedCell } from "./plant-cell.ts";
import type { Watchdog } from "./watchdog.ts";
import type { WireLog } from "./wire-log.ts";

const POLL_MS = 250;
const LEAST_PATIENCE_MS = 5000;
/** The share of the cell's time limit, so that a user who gives a slow subject more time gives it more here too. */
const PATIENCE = 1 / 8;
/** A program that waits still wakes now and then. */
const MOST_BUSY = 0.25;

/**
 * Ends an attempt whose agent waits for the subject's proxy in vain. Silence alone does not show that: the API must owe
 * no answer, no command or hook may be running, and no process may be working or waiting for a processor.
 */
export class StallWatch {
  readonly #planted: PlantedCell;
  readonly #wire: WireLog;
  readonly #output: AgentOutput;
  #process: SandboxProcess | undefined;
  /** What was running when the agent first reached the API. */
  #usual: Promise<string[]> | undefined;

  constructor(planted: PlantedCell, wire: WireLog, output: AgentOutput) {
    this.#planted = planted;
    this.#wire = wire;
    this.#output = output;
  }

  follow(process: SandboxProcess): void {
    // At its prompt, an agent may be waiting for a person.
    const mayWait = this.#planted.cell.scenario.interactive || this.#planted.launch.waitsUnseen;
    if (isBehindSubject(this.#planted) && !mayWait) this.#process = process;
    this.#usual = undefined;
  }

  noteRequest(): void {
    this.#usual ??= this.#process?.commandLines().catch(() => []);
  }

  /** Rejects once the attempt is over. */
  async run(cellTimeoutMs: number, { signal, stop }: Watchdog): Promise<void> {
    const patienceMs = Math.max(LEAST_PATIENCE_MS, cellTimeoutMs * PATIENCE);
    const needed = Math.ceil(patienceMs / POLL_MS);
    let busy: boolean[] = [];
    for (let heardAt = 0; isBehindSubject(this.#planted); ) {
      await sleep(POLL_MS, undefined, { signal });
      const before = heardAt;
      heardAt = this.#heardAt();
      const process = this.#process;
      const isWaiting = process && heardAt === before && (await this.#waitsForProxy(process));
      busy = isWaiting ? [...busy, await process.isBusy()].slice(-needed) : [];
      if (busy.length < needed || busy.filter(Boolean).length > needed * MOST_BUSY) continue;
      if (signal.aborted || heardAt !== this.#heardAt()) continue;
      this.#wire.stalledFor = Math.round(patienceMs / 1000);
      return stop(new ReasonError(say("proxy-stalled", { seconds: this.#wire.stalledFor })));
    }
  }

  #heardAt(): number {
    return Math.max(this.#output.lastLineAt, this.#wire.lastActiveAt);
  }

  async #waitsForProxy(process: SandboxProcess): Promise<boolean> {
    const { sidecars, wrappers, sections, files } = this.#planted.subject;
    const { underWay, hasApiFailed, awaitsResult } = this.#wire;
    // A wrapper need not be a proxy, and may hold back the agent's last event.
    if (underWay > 0 || hasApiFailed || (wrappers.length > 0 && !awaitsResult)) return false;
    const usual = await this.#usual;
    if (usual) {
      const running = await process.commandLines();
      return running.length > 0 && running.every((line) => usual.includes(line));
    }
    // Before the first request, nothing tells a hook's process from the agent's own.
    const hasMore = [files, ...sections.map(({ section }) => section)].some((each) =>
      entriesOf(each).some(([, value]) => value !== undefined),
    );
    return sidecars.length > 0 && !hasMore && this.#output.lines.length > 0;
  }
}
