import { familyOf } from "../../system/processes.ts";
import type { SandboxProcess } from "../sandbox.ts";
import type { RunningContainer } from "./container.ts";
import { promptly } from "./dial.ts";
import { INSIDE } from "./mounts.ts";

export function processOf({ container, stdin, stdout, stderr, detached }: RunningContainer): SandboxProcess {
  let ended = false;
  const exited = detached.then(async () => {
    const { StatusCode } = (await promptly(container.wait())) as { StatusCode: number };
    ended = true;
    return StatusCode;
  });
  let pid: Promise<number> | undefined;
  return {
    stdin,
    stdout,
    stderr,
    exited,
    async commandLines() {
      // Asking the engine starts a program each time, which is too slow to poll. Where it runs in a virtual
      // machine, there is no other way.
      pid ??= container.inspect().then(({ State }) => State.Pid);
      const first = await pid;
      const family = familyOf(
        (each) => each.pid === first && each.environment().includes(`HOME=${INSIDE.home}`),
      );
      if (family.length > 0) return family.map((each) => each.commandLine());
      const { Processes = [] } = (await container.top().catch(() => ({}))) as { Processes?: string[][] };
      return Processes.map((fields) => fields.at(-1) ?? "");
    },
    async [Symbol.asyncDispose]() {
      if (!ended)
        await promptly(
          container
            .kill()
            .catch(() => undefined)
            .then(() => detached),
        ).catch(() => stdin.destroy());
      await exited.catch(() => undefined);
    },
  };
}
