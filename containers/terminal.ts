// Runs a command in a pseudo-terminal: terminal.mjs COMMAND…
// Each line of standard input is a JSON string of keys, and each line of standard output holds what was printed.
import { createRequire } from "node:module";
import { createInterface } from "node:readline";
import { TERMINAL_SIZE } from "../bench/core/terminal.ts";

// The bundled library is CommonJS, and loads its binary from the `node_modules` beside this file.
Object.assign(globalThis, { require: createRequire(import.meta.url) });
const { spawn } = (await import("@lydell/node-pty")).default;

// As at a person's shell, the command is a job of its own. What it leaves running is then not hung up on when it exits.
const terminal = spawn("bash", ["-mc", '"$@"; exit $?', "bash", ...process.argv.slice(2)], {
  ...TERMINAL_SIZE,
  name: "xterm-256color",
});
terminal.onData((printed) => console.log(JSON.stringify({ printed })));
terminal.onExit(({ exitCode, signal }) =>
  process.stdout.write("", () => process.exit(signal ? 128 + signal : exitCode)),
);
createInterface({ input: process.stdin }).on("line", (line) => terminal.write(JSON.parse(line)));
