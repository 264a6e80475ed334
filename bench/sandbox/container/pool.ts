import { unlessAborted } from "../../support/race.ts";
import type { Bounds } from "../../system/bounds.ts";
import { boundsFor } from "../bounds.ts";
import type { SandboxOptions } from "../sandbox.ts";
import { type Binder, binderFor } from "./binds.ts";
import type { Mount } from "./calls.ts";
import { removeContainer, runContainer } from "./container.ts";
import { promptly } from "./dial.ts";
import type { Engine } from "./engine.ts";
import { ulimitsFor } from "./limits.ts";
import { labelsFor } from "./resources.ts";
import { SUPERVISOR_FILE, Supervisor } from "./supervisor.ts";

/** Idle containers beyond this number are removed, the longest unused first. */
const MOST_IDLE = 16;

const SUPERVISOR = `node ${SUPERVISOR_FILE}`;

interface Member {
  key: string;
  supervisor: Supervisor;
}

/** The containers of one run. */
export class ContainerPool {
  readonly engine: Engine;
  readonly bounds: Bounds;
  readonly bind: Binder;
  /** Whether new containers are set up for bubblewrap. */
  nests = true;
  readonly #options: SandboxOptions;
  readonly #idle: Member[] = [];
  /** Work that must end before the clean-up, which would otherwise miss what it creates. */
  readonly #pending = new Set<Promise<unknown>>();
  /** How to remove each container that is in use or idle. */
  readonly #removers = new Map<Supervisor, () => Promise<void>>();

  constructor(engine: Engine, options: SandboxOptions) {
    this.engine = engine;
    this.bounds = boundsFor(options);
    this.bind = binderFor(engine, options);
    this.#options = options;
  }

  /**
   * Lends out a container with this image and these mounts. A `shared` one serves one cell after another, and any
   * other is removed when it is given back.
   */
  async borrow(
    image: string,
    mounts: Mount[],
    shared: boolean,
  ): Promise<{ supervisor: Supervisor; giveBack(): void }> {
    const key = JSON.stringify([image, mounts]);
    const at = this.#idle.findLastIndex((each) => each.key === key && each.supervisor.isSound);
    const [idle] = at < 0 ? [] : this.#idle.splice(at, 1);
    const supervisor =
      idle?.supervisor ??
      (await unlessAborted(this.#track(this.#start(image, mounts, shared)), this.#options.signal));
    return {
      supervisor,
      giveBack: () => {
        if (shared && supervisor.isSound) this.#idle.push({ key, supervisor });
        else this.#retire(supervisor);
        for (const each of this.#idle.splice(0, this.#idle.length - MOST_IDLE)) this.#retire(each.supervisor);
      },
    };
  }

  /** Ends every container, and resolves once the engine has been asked to remove them all. */
  async close(): Promise<void> {
    await Promise.allSettled(this.#pending);
    for (const supervisor of this.#removers.keys()) this.#retire(supervisor);
    await Promise.allSettled(this.#pending);
  }

  async #start(image: string, mounts: Mount[], shared: boolean): Promise<Supervisor> {
    const { runId, debug } = this.#options;
    // In a shared container, a shell is the init that collects what cells leave. In a cell's own, the supervisor is, so
    // that the cell cannot kill it.
    const start = shared ? `${SUPERVISOR}; exit` : `exec env -u PWD -u SHLVL -u _ ${SUPERVISOR}`;
    debug?.(`Starting a ${shared ? "shared" : "cell's"} container from ${image}.`);
    const running = await runContainer(this.engine, {
      image,
      command: ["bash", "-c", `${ulimitsFor(this.engine, this.bounds)}; ${start}`],
      binds: await this.bind(mounts),
      bounds: this.bounds,
      nests: this.nests,
      labels: labelsFor(runId),
    });
    const name = running.container.id.slice(0, 12);
    const supervisor = new Supervisor(running);
    this.#removers.set(supervisor, () =>
      removeContainer(running.container).then(() => debug?.(`Container ${name} is removed.`)),
    );
    void supervisor.lost.then(({ message }) => {
      if (this.#removers.has(supervisor)) debug?.(`Container ${name} is lost. ${message}`);
    });
    await promptly(supervisor.ready);
    debug?.(`Container ${name} is ready, with Node ${supervisor.nodeVersion}.`);
    return supervisor;
  }

  #retire(supervisor: Supervisor): void {
    const remove = this.#removers.get(supervisor);
    if (!remove) return;
    this.#removers.delete(supervisor);
    supervisor.abandon();
    void this.#track(remove());
  }

  #track<T>(work: Promise<T>): Promise<T> {
    const done = () => this.#pending.delete(work);
    this.#pending.add(work);
    work.then(done, done);
    return work;
  }
}
