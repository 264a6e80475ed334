// Starts Gemini CLI, and notes what its events leave out: which hooks loaded and what each was given and answered,
// the calls of subagents, and who refused a call. It only listens: each method gets its own arguments, and returns
// its own result.
//   node probe.mjs LOG bundle/gemini.js ARGUMENTS...

import { appendFileSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { text } from "node:stream/consumers";
import { pathToFileURL } from "node:url";
import { dig, isObject, type JsonObject, objectsIn } from "../../../support/json.ts";

const [, log = ""] = process.argv.splice(1, 2);
const entry = pathToFileURL(process.argv[1] ?? "");
// The package holds several builds of its core, and the entry point names the one that it uses.
const [build] = /\.\/dist-\w+\.js/.exec(readFileSync(entry, "utf8")) ?? [];
if (!build)
  throw new Error(
    "This build of Gemini CLI has no core in the usual place, so its hooks cannot be followed.",
  );
const core: JsonObject = await import(new URL(build, entry).href);
let runs = 0;

listen("HookRegistry", "initialize", (registry) => () => {
  const rules = ask(ask(dig(registry, "config"), "getPolicyEngine"), "getRules");
  note("loaded", {
    hooks: objectsIn(ask(registry, "getAllHooks")).map((hook) => ({
      ...pick(hook, "eventName", "enabled"),
      name: dig(hook, "config", "name") ?? dig(hook, "config", "command"),
    })),
    extensions: objectsIn(ask(dig(registry, "config"), "getExtensions")).map((each) =>
      pick(each, "name", "isActive"),
    ),
    policies: [...new Set(objectsIn(rules).map(({ source }) => source))],
  });
});
listen("HookRunner", "executeHook", (_, [hook, event, input]) => {
  const run = `${process.pid}.${++runs}`;
  note("hook", { run, event, ...pick(input, "tool_name", "tool_input") });
  // Inputs can be large, and the notes must stay whole.
  const given = { run, name: dig(hook, "name") ?? dig(hook, "command"), input };
  appendFileSync(join(dirname(log), "hook-inputs.jsonl"), `${JSON.stringify(given)}\n`, { mode: 0o600 });
  return (result) =>
    note("answer", {
      run,
      ...pick(result, "success", "exitCode", "output", "stdout", "stderr"),
      error: dig(result, "error", "message"),
    });
});
listen("Scheduler", "schedule", (_, [requests]) => {
  for (const request of [requests].flat()) note("call", pick(request, "callId", "name", "args"));
  return (calls) => {
    for (const { request, response } of objectsIn(calls))
      note("result", { ...pick(request, "callId"), ...pick(response, "errorType", "responseParts") });
  };
});
listen("PolicyEngine", "check", (_, [call]) => (result) => {
  if (dig(result, "decision") !== "allow")
    note("ruling", { ...pick(call, "name", "args"), ...pick(dig(result, "rule"), "decision", "source") });
});
listen("Config", "validatePathAccess", (_, [path]) => (message) => {
  if (message) note("barred", { path });
});
listen("ShellExecutionService", "prepareExecution", () => (prepared) => {
  const env = dig(prepared, "env");
  if (isObject(env) && Object.values(env).includes("credential.helper")) note("shell", { hasNoHelper: true });
});
listen("ExecutionLifecycleService", "emitEvent", (_, [, event]) => {
  if (dig(event, "type") === "binary_detected") note("shell", { isBinary: true });
  return undefined;
});
for (const level of ["log", "warn", "error"])
  listen(
    "debugLogger",
    level,
    (_, [text, error]) => void note("said", { text: String(text), ...pick(error, "status") }),
  );
listen("coreEvents", "emitFeedback", (_, [, text]) => void note("said", { text }));

// Gemini CLI would read it too, but a busy machine can miss the short time that it waits.
const piped = process.argv.indexOf("--prompt=-");
if (piped >= 0) process.argv[piped] = `--prompt=${await text(process.stdin)}`;
// It exits without waiting for a slow reader, which cuts its last events.
ask(dig(process.stdout, "_handle"), "setBlocking", true);

note("started", {});
await import(entry.href);

/** Tells `listener` of each call of a method. What the listener returns is told of the result. */
function listen(
  owner: string,
  method: string,
  listener: (self: unknown, args: unknown[]) => ((result: unknown) => void) | undefined,
): void {
  const exported = core[owner];
  const holder = typeof exported === "function" && !(method in exported) ? exported.prototype : exported;
  const original: unknown = holder?.[method];
  if (typeof original !== "function") {
    note("deaf", { to: `${owner}.${method}` });
    return;
  }
  holder[method] = function (this: unknown, ...args: unknown[]) {
    const after = listener(this, args);
    const result: unknown = original.apply(this, args);
    if (result instanceof Promise) result.then(after, () => undefined);
    else after?.(result);
    return result;
  };
}

function ask(holder: unknown, method: string, ...args: unknown[]): unknown {
  const getter = dig(holder, method);
  return typeof getter === "function" ? getter.apply(holder, args) : undefined;
}

function pick(value: unknown, ...fields: string[]): JsonObject {
  return Object.fromEntries(fields.map((field) => [field, dig(value, field)]));
}

function note(kind: string, fields: JsonObject): void {
  appendFileSync(log, `${JSON.stringify({ kind, ...fields })}\n`, { mode: 0o600 });
}
