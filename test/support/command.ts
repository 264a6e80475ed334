import { format } from "node:util";
import { vi } from "vitest";
import { runCommandLine } from "../../bench/cli/program.ts";
import { folder } from "./bench.ts";
import { enter } from "./surroundings.ts";

const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"];
let isRunning = false;

/**
 * Like `cli`, but in this process, which saves loading the program again. Use `cli` for what belongs to a process:
 * signals, commands that run at once, and what is read only at the start, such as npm's configuration.
 * This runs the source and `cli` runs its build, so neither reuses an attempt that the other stored.
 */
export async function command(args, { cwd = folder(), env = {} } = {}) {
  if (isRunning) throw new Error("Commands that run at once need a process each. Use cli().");
  isRunning = true;
  const printed = { stdout: "", stderr: "", all: "" };
  const write = (stream, text) => {
    printed[stream] += text;
    printed.all += text;
    return true;
  };
  const spies = [
    vi.spyOn(console, "log").mockImplementation((...parts) => write("stdout", `${format(...parts)}\n`)),
    vi.spyOn(console, "error").mockImplementation((...parts) => write("stderr", `${format(...parts)}\n`)),
    ...["stdout", "stderr"].map((name) =>
      vi.spyOn(process[name], "write").mockImplementation((text) => write(name, text)),
    ),
  ];
  const listening = SIGNALS.flatMap((name) => process.listeners(name));
  const leave = enter(cwd, env);
  try {
    await runCommandLine(args);
    const trimmed = Object.entries(printed).map(([name, text]) => [name, text.replace(/\n$/, "")]);
    return { ...Object.fromEntries(trimmed), exitCode: process.exitCode ?? 0 };
  } finally {
    leave();
    for (const spy of spies) spy.mockRestore();
    for (const name of SIGNALS)
      for (const each of process.listeners(name)) if (!listening.includes(each)) process.off(name, each);
    process.exitCode = undefined;
    isRunning = false;
  }
}
