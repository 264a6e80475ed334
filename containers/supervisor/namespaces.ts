import { type ChildProcess, spawn } from "node:child_process";
import type { Server } from "node:net";
import type { Writable } from "node:stream";
import type { Mount, RunSpec } from "../../bench/sandbox/container/calls.ts";
import { imageMounts } from "./image-mounts.ts";

/**
 * A socket belongs to the network in which it was made. So this runs there first, and hands its listener out in the
 * message that Node's `process.send` would write. It is Python, which starts in a fifth of Node's time.
 */
const LISTEN = `import _socket as s, sys
listener = s.socket(); listener.bind(("127.0.0.1", int(sys.argv[1]))); listener.listen(1024)
message = b'{"cmd":"NODE_HANDLE","type":"net.Server","msg":"listening"}\\n'
s.socket(fileno=3).sendmsg([message], [(s.SOL_SOCKET, s.SCM_RIGHTS, listener.fileno().to_bytes(4, sys.byteorder))])`;

/** Descriptor 3 carries the listener out. Descriptor 4 carries the options in, so that no process list shows them. */
const START =
  'python3 -I -S -c "$0" "$1" </dev/null >&2 && shift && exec env -i "$(command -v bwrap)" --args 4 -- "$@" 3>&-';

/**
 * Starts a command in new user, mount, PID, IPC and network namespaces. One bubblewrap makes the network, and a second
 * inside it the rest, so that the command cannot see what made its listener.
 */
export function spawnInNamespaces(
  { command, env, cwd, port }: RunSpec,
  mounts: Mount[],
  listening: (server: Server) => void,
): ChildProcess {
  const network = ["--unshare-user", "--unshare-net", "--dev-bind", "/", "/"];
  const child = spawn("bwrap", [...network, "sh", "-c", START, LISTEN, String(port), ...command], {
    stdio: ["pipe", "pipe", "pipe", "ipc", "pipe"],
  });
  const options = [
    ...[
      "--unshare-user",
      "--unshare-pid",
      "--unshare-ipc",
      "--unshare-uts",
      "--die-with-parent",
      "--new-session",
    ],
    ...imageMounts(mounts.map(({ target }) => target)),
    ...["--proc", "/proc", "--dev", "/dev"],
    ...mounts.flatMap(({ source, target, writable }) => [writable ? "--bind" : "--ro-bind", source, target]),
    ...["--remount-ro", "/dev", "--remount-ro", "/", "--chdir", cwd],
    ...Object.entries(env).flatMap(([name, value]) => ["--setenv", name, value]),
  ];
  (child.stdio[4] as Writable).on("error", () => undefined).end(`${options.join("\0")}\0`);
  return child.once("message", (_, server) => listening(server as Server));
}
