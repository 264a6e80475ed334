import { type ChildProcess, spawn } from "node:child_process";
import type { Socket as DatagramSocket } from "node:dgram";
import type { Server } from "node:net";
import type { Writable } from "node:stream";
import type { Mount, RunSpec } from "../../bench/sandbox/container/calls.ts";
import { imageMounts } from "./image-mounts.ts";
import { NETWORK_SCRIPT, SOCKET_COUNT } from "./network-script.ts";
import type { Relay } from "./relay.ts";

/**
 * Starts a command in new user, mount, PID, IPC and network namespaces. A script makes the network, and bubblewrap
 * inside it the rest. The namespaces outlive the command for as long as anything runs in them.
 */
export function spawnInNamespaces(
  { command, env, cwd, port }: RunSpec,
  mounts: Mount[],
  relay: Relay,
): ChildProcess {
  // Descriptor 3 carries the sockets out. Descriptor 4 carries the options in, so that no process list shows them.
  const child = spawn(
    "python3",
    ["-I", "-S", "-c", NETWORK_SCRIPT, String(port), "--args", "4", "--", ...command],
    {
      stdio: ["pipe", "pipe", "pipe", "ipc", "pipe"],
    },
  );
  const options = [
    ...["--unshare-user", "--unshare-pid", "--unshare-ipc", "--unshare-uts", "--new-session"],
    ...imageMounts(mounts.map(({ target }) => target)),
    ...["--proc", "/proc", "--dev", "/dev"],
    ...mounts.flatMap(({ source, target, writable }) => [writable ? "--bind" : "--ro-bind", source, target]),
    ...["--remount-ro", "/dev", "--remount-ro", "/", "--chdir", cwd],
    ...Object.entries(env).flatMap(([name, value]) => ["--setenv", name, value]),
  ];
  const toBubblewrap = (child.stdio[4] as Writable).on("error", () => undefined);
  let missing = SOCKET_COUNT;
  return child.on("message", (_, socket) => {
    relay.serve(socket as Server | DatagramSocket);
    if (--missing > 0 || child.pid === undefined) return;
    // Bubblewrap waits for its options, so nothing can be sent before it is watched.
    relay.watch(child.pid);
    toBubblewrap.end(`${options.join("\0")}\0`);
  });
}
