import deepmerge from "deepmerge";
import { z } from "zod";
import { dig, isObject, type JsonObject } from "../../support/json.ts";

const text = z.string("a text in quotes");
const texts = z.array(text, 'a list such as ["program", "argument"]');
const flag = z.boolean("true or false");
const number = z.number("a number");
const tableOf = (entry: z.ZodType) => z.record(z.string(), entry, "a table");
const table = <Shape extends z.ZodRawShape>(shape: Shape) => z.looseObject(shape, "a table").partial();

const server = table({
  command: text,
  args: texts,
  env: tableOf(text),
  cwd: text,
  url: text,
  bearer_token_env_var: text,
  http_headers: tableOf(text),
  enabled: flag,
  required: flag,
  startup_timeout_sec: number,
  tool_timeout_sec: number,
  enabled_tools: texts,
  disabled_tools: texts,
}).refine((each) => "command" in each !== "url" in each, "a table with either a command or a url");

/** The settings that a cell may not get, so that Codex cannot object to them there. */
const leftOut = table({
  notify: texts,
  mcp_servers: tableOf(server),
  otel: table({ environment: text, log_user_prompt: flag }),
  model: text,
  model_provider: text,
  model_providers: tableOf(table({ name: text, base_url: text, env_key: text })),
  openai_base_url: text,
  chatgpt_base_url: text,
  model_instructions_file: text,
  log_dir: text,
  sqlite_home: text,
  profiles: tableOf(table({})),
  projects: tableOf(table({ trust_level: z.enum(["trusted", "untrusted"], '"trusted" or "untrusted"') })),
  plugins: tableOf(table({ enabled: flag })),
  features: table({ unified_exec: flag, plugins: flag }),
});

const IGNORED_IN_PROJECTS = /^(notify|otel|model_providers?|profiles|\w+_base_url)$/;

/** What Codex takes from a project's file, which may change just a part of a server in the user's `own`. */
export function takenFromProject(config: JsonObject, own: JsonObject = {}): JsonObject {
  const taken = Object.fromEntries(Object.entries(config).filter(([key]) => !IGNORED_IN_PROJECTS.test(key)));
  const names = isObject(taken.mcp_servers) ? Object.keys(taken.mcp_servers) : [];
  const servers = Object.fromEntries(names.map((name) => [name, dig(own, "mcp_servers", name) ?? {}]));
  return deepmerge({ mcp_servers: servers }, taken);
}

/** Why Codex would not start with a file of this name. It quotes no value. */
export function mistypedIn(config: JsonObject, name: string): string | undefined {
  const [issue] = leftOut.safeParse(config).error?.issues ?? [];
  return (
    issue &&
    `Codex does not start with ${name}, because ${issue.path.join(".")} has the wrong type. Make it ${issue.message}, or take it out.`
  );
}
