import { readFileSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { basename, dirname, extname, join, relative, resolve } from "node:path";
import { parse, quote } from "shell-quote";
import type { FileTree } from "../../core/files.ts";
import type { SubjectDefinition } from "../../core/subject.ts";
import { readDocument } from "../../manifest/document.ts";
import { INTERPRETER, isHookFile, neighboursIn } from "../../manifest/script-files.ts";
import { UsageError } from "../../support/errors.ts";
import { isObject, type JsonObject } from "../../support/json.ts";
import { MB } from "../../support/limits.ts";
import { which } from "../../support/which.ts";
import { nameFrom } from "../subject-name.ts";
import { handlersOf } from "./commands.ts";
import { NAME } from "./section.ts";

const SHELL_WORD = /(?:"(?:[^"\\]|\\.?)*(?:"|$)|'[^']*(?:'|$)|\\.|[^\s;&|<>()"'\\])+/g;
/** What stands before a word that is run: the start of a command, or an interpreter. */
const BEFORE_PROGRAM = /(^|[;&|(]|\b(then|do|exec|source|node|python3?|bash|sh))$/;
const LONGEST_PATH = 4096;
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

/** A Claude Code settings file as a subject. The scripts that its hooks name are copied along with it. */
export async function subjectOfSettings(path: string): Promise<SubjectDefinition> {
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
  const nameOf = (source: string) =>
    source.startsWith(`${project}/`) ? join("project", relative(project, source)) : join("root", source);

  const carried = new Map<string, string | undefined>();
  const visited = new Set<string>();

  /** Returns where the file that a word names lies in the subject's folder, or `undefined` if it names none. */
  function carry(word: string, isProgram: boolean): string | undefined {
    const key = `${isProgram} ${word}`;
    if (!carried.has(key)) carried.set(key, findAndCopy(expand(word, project), isProgram));
    return carried.get(key);
  }

  function findAndCopy(value: string, isProgram: boolean): string | undefined {
    const onPath = isProgram && !value.includes("/") ? which(value) : undefined;
    const file = onPath ?? [project, folder].map((base) => resolve(base, value)).find(isFile);
    if (!file || !isHookFile(file, value, isProgram)) return undefined;
    copy[nameOf(file)] = file;
    const beside = dirname(file);
    if (!onPath && !visited.has(beside)) {
      visited.add(beside);
      for (const source of neighboursIn(beside, beside === project || basename(beside) === ".claude"))
        copy[nameOf(source)] = source;
    }
    return nameOf(file);
  }

  function relocate(handler: JsonObject): void {
    const { command, args } = handler;
    if (typeof command !== "string") return;
    if (Array.isArray(args)) {
      [handler.command, ...handler.args] = [command, ...args].map((word, index) => {
        const name = carry(`"${word}"`, index === 0);
        return name ? `{{subject}}/${name}` : word;
      });
      return;
    }
    handler.command = command.replace(SHELL_WORD, (word, at: number) => {
      const isProgram = BEFORE_PROGRAM.test(command.slice(0, at).trimEnd().slice(-16));
      const program = basename(expand(word, project));
      if (isProgram && INTERPRETER.test(program)) return program;
      const name = carry(word, isProgram);
      return name ? `"{{subject}}"/${quote([name])}` : word;
    });
  }

  for (const { handler } of handlersOf(settings.hooks)) relocate(handler);
  const projectFiles = inPlace(Object.values(copy), project);
  return {
    name: nameFrom(basename(path, extname(path))),
    description: `The settings in ${basename(path)}`,
    agents: { [NAME]: { settings } },
    includes: [],
    copy,
    projectFiles,
  };
}

/** A hook may find its own data through `$CLAUDE_PROJECT_DIR` or `~`, so `.claude/hooks` is in its usual place too. */
function inPlace(sources: string[], project: string): FileTree {
  const files: FileTree = {};
  for (const [root, prefix] of [
    [project, ""],
    [homedir(), "~/"],
  ] as const) {
    for (const source of sources.filter(
      (each) => each.startsWith(join(root, ".claude/hooks/")) && statSync(each).size < MB,
    )) {
      const bytes = readFileSync(source);
      files[prefix + relative(root, source)] =
        bytes.toString("latin1", 0, 2) === "#!" ? bytes.toString() : bytes;
    }
  }
  return files;
}

/** What the shell would make of a word on this machine. Empty if that is not known, or too long to be a path. */
function expand(word: string, project: string): string {
  if (word.length > LONGEST_PATH) return "";
  const variables: Record<string, string> = { CLAUDE_PROJECT_DIR: project, HOME: homedir() };
  try {
    const [value] = parse(word, (name) => variables[name] ?? "\0");
    return typeof value === "string" && !/[\0\n]/.test(value) ? value.replace(/^~(?=\/)/, homedir()) : "";
  } catch {
    return "";
  }
}

function isFile(path: string): boolean {
  try {
    return statSync(path, { throwIfNoEntry: false })?.isFile() ?? false;
  } catch {
    return false;
  }
}
