import { existsSync, readdirSync, statSync } from "node:fs";
import { homedir, tmpdir } from "node:os";
import { basename, dirname, extname, join, relative, resolve } from "node:path";
import { parse, quote } from "shell-quote";
import { readDocument } from "../manifest/document.ts";
import { UsageError } from "../support/errors.ts";
import { isObject, type JsonObject } from "../support/json.ts";
import { which } from "../support/which.ts";
import { handlersOf } from "./commands.ts";
import { nameFrom } from "./names.ts";
import type { Subject } from "./subject.ts";

const SHELL_WORD = /(?:"(?:[^"\\]|\\.)*"|'[^']*'|\\.|[^\s;&|<>()"'\\])+/g;
const SYSTEM = /^\/(usr\/s?bin|s?bin|dev|proc|sys|etc)\//;
/** The sandbox has its own of these. */
const INTERPRETER = /^(node|python3?|bash|sh|jq|git)$/;
/** These would run the user's own login, or send a cell past the recorder. */
const LEFT_OUT = [
  "apiKeyHelper",
  "awsAuthRefresh",
  "awsCredentialExport",
  "otelHeadersHelper",
  "forceLoginMethod",
  "forceLoginOrgUUID",
  "statusLine",
];
const LEFT_OUT_ENV =
  /^(ANTHROPIC_|CLAUDE_CODE_(USE_|OAUTH_)|CLAUDE_CONFIG_DIR$|(HTTPS?|NO)_PROXY$|HOME$|PATH$)/i;
const PRIVATE = /^(\.git|\.env.*|\.credentials\.json|\.claude\.json|reports)$/;
const SMALL_FOLDER = 60;

/** A Claude Code settings file as a subject. The scripts that its hooks name are copied along with it. */
export async function subjectOfSettings(path: string): Promise<Subject> {
  const settings = await readDocument(path);
  if (!isObject(settings))
    throw new UsageError(`${path} must hold one JSON object, as Claude Code's settings.json does.`);
  for (const key of LEFT_OUT) delete settings[key];
  if (isObject(settings.env))
    settings.env = Object.fromEntries(
      Object.entries(settings.env).filter(([name]) => !LEFT_OUT_ENV.test(name)),
    );

  const folder = dirname(path);
  const project = basename(folder) === ".claude" ? dirname(folder) : folder;
  const copy: Record<string, string> = {};

  /** Returns where the file that a word names lies in the subject's folder, or `undefined` if it names none. */
  function carry(word: string, isProgram: boolean): string | undefined {
    const onPath = isProgram && !word.includes("/") ? which(word) : undefined;
    const candidates = [
      onPath,
      ...(onPath ? [] : [project, folder]).map((base) => resolve(base, word.replace(/^~(?=\/)/, homedir()))),
    ];
    const file = candidates.find((each) => each && statSync(each, { throwIfNoEntry: false })?.isFile());
    if (!file || SYSTEM.test(file) || INTERPRETER.test(basename(file)) || PRIVATE.test(basename(file)))
      return undefined;
    const inCopy = (source: string) =>
      source.startsWith(`${project}/`) ? join("project", relative(project, source)) : join("root", source);
    for (const source of onPath ? [file] : [file, ...neighboursOf(file)]) copy[inCopy(source)] = source;
    return inCopy(file);
  }

  const variables = (name: string) => ({ CLAUDE_PROJECT_DIR: project, HOME: homedir() })[name] ?? "\0";
  const expand = (word: string) => {
    const [value] = word.length < 1024 ? safely(() => parse(word, variables)) : [];
    return typeof value === "string" && !/[\0\n]/.test(value) ? value : "";
  };
  function relocate(handler: JsonObject): void {
    if (typeof handler.command !== "string") return;
    if (Array.isArray(handler.args)) {
      const move = (word: unknown, index: number) => {
        const carried = carry(expand(`"${word}"`), index === 0);
        return carried ? `{{subject}}/${carried}` : word;
      };
      [handler.command, ...handler.args] = [handler.command, ...handler.args].map(move);
      return;
    }
    handler.command = handler.command.replace(SHELL_WORD, (word, at: number) => {
      const value = expand(word);
      if (value.startsWith("/") && INTERPRETER.test(basename(value))) return basename(value);
      const carried = value && safely(() => [carry(value, at === 0)])[0];
      return carried ? `"{{subject}}"/${quote([carried])}` : word;
    });
  }
  for (const { handler } of handlersOf(settings.hooks)) relocate(handler);
  return {
    name: nameFrom(basename(path, extname(path))),
    description: `The settings in ${basename(path)}`,
    settings,
    copy,
  };
}

/** A script may import what lies beside it. A folder that is everyone's, or a large one, is not copied for that. */
function neighboursOf(file: string): string[] {
  const folder = dirname(file);
  if ([homedir(), join(homedir(), ".claude"), tmpdir(), "/"].includes(folder) || basename(folder) === "bin")
    return [];
  const names = readdirSync(folder).filter((name) => !PRIVATE.test(name));
  return names.length > SMALL_FOLDER
    ? []
    : names.map((name) => join(folder, name)).filter((path) => existsSync(path));
}

function safely<T>(attempt: () => T[]): T[] {
  try {
    return attempt();
  } catch {
    return [];
  }
}
