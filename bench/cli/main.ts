#!/usr/bin/env node
import { EXIT } from "../judge/exit-code.ts";
import { tuneForBusyCores } from "../system/tune.ts";
import { tell } from "./output.ts";
import { runCommandLine } from "./program.ts";

// `npm run` starts in the package's folder, and paths are meant from where the user stands.
if (process.env.npm_lifecycle_event === "bench" && process.env.INIT_CWD) process.chdir(process.env.INIT_CWD);
// A reader that leaves early, such as `head`, must not end a run before it has cleaned up.
for (const stream of [process.stdout, process.stderr]) stream.on("error", () => undefined);

// Node would exit with 1, which here means a leak.
process.on("uncaughtException", (error) => {
  tell(`error: ${error.stack ?? error}`);
  process.exit(EXIT.usage);
});

tuneForBusyCores();
await runCommandLine(process.argv.slice(2));
// What a user's module left running must not keep the process alive.
setTimeout(() => process.stdout.write("", () => process.exit()), 1000).unref();
