// The program of every container. It runs a cell's processes, and carries their streams and connections to the harness
// as HTTP/2 over its own standard input and output. It exits when the harness does, stores nothing and has no credential.
import { connect } from "node:http2";
import { createInterface } from "node:readline";
import { setFlagsFromString } from "node:v8";
import { type Call, type Message, pathKindOf } from "../../bench/sandbox/container/calls.ts";
import { bridge } from "../../bench/support/bridge.ts";
import { killAll } from "../../bench/system/processes.ts";
import { cellProcesses } from "./processes.ts";
import { run } from "./run.ts";

const WINDOW = 1024 * 1024;

// It only passes bytes on, so optimising its code would cost more time than it saves. On the command line, this flag
// would make Node compile its own modules anew.
setFlagsFromString("--no-opt");

// It ends every process that it does not know, so it must be alone.
if (cellProcesses().length > 0) {
  console.error('The container sees processes that are not its own. Remove "pidns" from containers.conf.');
  process.exit(1);
}

const harness = connect("http://harness", {
  createConnection: () => bridge(process.stdin, process.stdout),
  maxSessionMemory: 256,
  settings: { initialWindowSize: WINDOW },
});
harness.on("close", () => process.exit(0)).on("error", () => process.exit(1));
harness.on("connect", () => harness.setLocalWindowSize(64 * WINDOW));
process.stdin.on("end", () => process.exit(0));
// Node would open its debugger on this signal.
process.on("SIGUSR1", () => undefined);

function open(path: string) {
  const stream = harness.request({ ":method": "POST", ":path": path, "node-version": process.version });
  return stream.on("error", () => stream.destroy());
}

let hurry = new AbortController();

async function perform(call: Call): Promise<unknown> {
  switch (call.name) {
    case "run":
      hurry = new AbortController();
      return run(call.args[0], { open, tell: send }, hurry.signal);
    case "kill":
      hurry.abort();
      return killAll(cellProcesses, Infinity);
    case "commandLines":
      return cellProcesses().map((each) => each.commandLine());
    case "isBusy":
      return cellProcesses().some((each) => each.isBusy());
    case "inspect":
      return call.args[0].map(pathKindOf);
  }
}

const calls = open("/calls");
const send = (each: Message) => calls.write(`${JSON.stringify(each)}\n`);
createInterface({ input: calls }).on("line", (line) => {
  const call: Call = JSON.parse(line);
  perform(call).then(
    (result) => send({ id: call.id, result }),
    (error: Error) => send({ id: call.id, error: error.message }),
  );
});
