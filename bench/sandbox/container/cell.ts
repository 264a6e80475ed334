import { basename } from "node:path";
import { say } from "../../core/catalogue.ts";
import type { Contact } from "../../recorder/contact.ts";
import { messageOf, UsageError } from "../../support/errors.ts";
import type {
  CellSandbox,
  CellSpec,
  ContainerIsolation,
  SandboxOptions,
  SandboxProcess,
} from "../sandbox.ts";
import { type Mount, pathKindOf, RECORDER_HOST } from "./calls.ts";
import { promptly } from "./dial.ts";
import { cgroupOf } from "./limits.ts";
import { INSIDE, mountsOf, throughSharedContainer } from "./mounts.ts";
import type { ContainerPool } from "./pool.ts";
import type { Supervisor } from "./supervisor.ts";
import { handOver } from "./user.ts";

/** Above the ports that Linux hands out by itself, and far from those that a subject's own server would choose. */
const RECORDER_PORT = 61080;

/** The engine does not see a folder or a file of this machine, so no cell can work. */
export class EmptyMount extends UsageError {}

/** Makes room for one cell: fresh namespaces for each process in a shared container, or a container of its own. */
export async function openCell(
  pool: ContainerPool,
  isolation: ContainerIsolation,
  { scratch, toolFolder, debug }: SandboxOptions,
  spec: CellSpec,
  accept: (contact: Contact) => void,
): Promise<Omit<CellSandbox, "lacks"> & { nodeVersion: string }> {
  const own = mountsOf(spec);
  const roots = [
    { source: scratch, writable: true },
    // Under SELinux it would have to be labelled whole, and it may hold files of the user's.
    ...(toolFolder && !pool.engine.security.selinux ? [{ source: toolFolder, writable: false }] : []),
  ];
  const shared = isolation === "namespaces" ? throughSharedContainer(own, roots) : undefined;
  const { supervisor, giveBack } = await pool.borrow(
    spec.image,
    shared?.container ?? own,
    shared !== undefined,
  );
  try {
    await checkMounts(
      supervisor,
      own,
      shared?.cell.map(({ source }) => source) ?? own.map(({ target }) => target),
    );
  } catch (error) {
    giveBack();
    throw error;
  }
  supervisor.accept = accept;
  const processes: SandboxProcess[] = [];
  return {
    proxyUrl: `http://${RECORDER_HOST}:${RECORDER_PORT}`,
    nodeVersion: supervisor.nodeVersion,
    bounds: pool.bounds,
    whyLost: () => (supervisor.isSound ? undefined : say("container-stopped")),
    async spawn({ command, env, grace }) {
      for (const folder of Object.values(spec.folders)) handOver(folder, pool.engine.user);
      const process = supervisor.spawn({
        command,
        env,
        grace,
        cwd: INSIDE.project,
        port: RECORDER_PORT,
        mounts: shared?.cell,
        bounds: pool.bounds,
        cgroup: cgroupOf(pool.engine),
      });
      const name = `${basename(command[0])} in ${spec.folders.project}`;
      debug?.(`Running ${name}.`);
      process.exited.then(
        (status) => debug?.(`${name} exited with status ${status}.`),
        (error: unknown) => debug?.(`${name} is lost. ${messageOf(error)}`),
      );
      void process.losses.then(({ killed }) => {
        for (const line of killed) debug?.(`${name} left this to be killed: ${line}`);
      });
      processes.push(process);
      return process;
    },
    async [Symbol.asyncDispose]() {
      await Promise.all(processes.map((each) => each[Symbol.asyncDispose]()));
      giveBack();
    },
  };
}

/** An engine in a virtual machine mounts an empty folder, without a word, for a path that the machine does not share. */
async function checkMounts(supervisor: Supervisor, mounts: Mount[], inside: string[]): Promise<void> {
  const kinds = await promptly(supervisor.call("inspect", inside));
  const unseen = mounts.find(({ source }, at) => pathKindOf(source) !== kinds[at]);
  if (!unseen) return;
  const variable = unseen.writable ? "TMPDIR" : "LEAK_BENCH_CACHE";
  throw new EmptyMount(
    `The container engine does not see ${unseen.source}. If it runs in a virtual machine, share that folder with it, or set ${variable} to a folder that is shared: Colima shares only your home folder.`,
  );
}
