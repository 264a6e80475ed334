#!/usr/bin/env node
import { Command, CommanderError } from "commander";
import { EXIT } from "../judge/exit-code.ts";
import { codeOf, messageOf, UsageError } from "../support/errors.ts";
import { toolVersion } from "../support/locations.ts";
import { addBisect } from "./commands/bisect.ts";
import { addClean } from "./commands/clean.ts";
import { addCompare } from "./commands/compare.ts";
import { addDoctor } from "./commands/doctor.ts";
import { addInit } from "./commands/init.ts";
import { addList } from "./commands/list.ts";
import { addMerge } from "./commands/merge.ts";
import { addReport } from "./commands/report.ts";
import { addRun } from "./commands/run.ts";
import { tell } from "./output.ts";

// `npm run` starts in the package's folder, and paths are meant from where the user stands.
if (process.env.npm_lifecycle_event === "bench" && process.env.INIT_CWD) process.chdir(process.env.INIT_CWD);
// A reader that leaves early, such as `head`, must not end a run before it has cleaned up.
for (const stream of [process.stdout, process.stderr]) stream.on("error", () => undefined);

// Node would exit with 1, which here means a leak.
process.on("uncaughtException", (error) => {
  tell(`error: ${error.stack ?? error}`);
  process.exit(EXIT.usage);
});

const program = new Command("leak-bench")
  .description("Does a secret get out while a coding agent works, and does this filter really stop it?")
  .version(toolVersion)
  .exitOverride()
  .configureOutput({ outputError: (text) => tell(text.trim()) })
  .addHelpText("after", '\nWithout a command it runs "run". "leak-bench run --help" lists its options.');
for (const add of [addRun, addList, addDoctor, addInit, addReport, addCompare, addBisect, addMerge, addClean])
  add(program);

try {
  await program.parseAsync();
} catch (error) {
  if (!(error instanceof CommanderError)) {
    const isExpected = error instanceof UsageError || codeOf(error) !== undefined;
    tell(`error: ${isExpected || !(error instanceof Error) ? messageOf(error) : error.stack}`);
  }
  process.exitCode = error instanceof CommanderError && error.exitCode === 0 ? EXIT.ok : EXIT.usage;
}
// What a user's module left running must not keep the process alive.
setTimeout(() => process.stdout.write("", () => process.exit()), 1000).unref();
