// Starts a subject's sidecar proxies and then the agent behind them:
// sidecars.mjs STATUS VARIABLE '["command", …]' AGENT…
// VARIABLE names the variable that holds the model's base URL.
// If a sidecar exits or never listens, it exits with STATUS, so that the subject is known to be broken.
import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { type AddressInfo, connect, createServer } from "node:net";
import { constants } from "node:os";
import { setTimeout as sleep } from "node:timers/promises";

const START_MS = 30_000;
const [status, variable = "", commands = "[]", agent = "", ...args] = process.argv.slice(2);

let running: ChildProcess | undefined;
let upstream = process.env[variable];
for (const command of (JSON.parse(commands) as string[]).reverse()) {
  const port = await freePort();
  const env = {
    ...process.env,
    [variable]: upstream,
    LEAK_BENCH_PORT: String(port),
    LEAK_BENCH_UPSTREAM: upstream,
  };
  // Standard output carries the agent's events, so the sidecar's goes to standard error.
  spawn("sh", ["-c", command], { env, stdio: ["ignore", 2, 2] })
    .on("error", (error) => fail(`did not start: ${error.message}`))
    .on("exit", (code, signal) => fail(`exited with ${signal ?? `status ${code}`}`));
  for (const deadline = Date.now() + START_MS; !(await listens(port)); await sleep(10)) {
    if (Date.now() > deadline) fail("did not listen on $LEAK_BENCH_PORT within 30 seconds");
  }
  upstream = `http://127.0.0.1:${port}`;
}

running = spawn(agent, args, { env: { ...process.env, [variable]: upstream }, stdio: "inherit" }).on(
  "exit",
  (code, signal) => process.exit(code ?? 128 + (signal ? constants.signals[signal] : 0)),
);

function fail(what: string): never {
  console.error(`The sidecar ${what}.`);
  running?.kill("SIGKILL");
  process.exit(Number(status));
}

async function freePort(): Promise<number> {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address() as AddressInfo;
  await once(server.close(), "close");
  return port;
}

async function listens(port: number): Promise<boolean> {
  const socket = connect(port, "127.0.0.1");
  return once(socket, "connect")
    .then(
      () => true,
      () => false,
    )
    .finally(() => socket.destroy());
}
