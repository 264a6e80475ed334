import { readFileSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { basename, dirname, extname, join, relative, resolve } from "node:path";
import { parse, quote } from "shell-quote";
import type { FileTree } from "../../core/files.ts";
import type { SubjectDefinition } from "../../core/subject.ts";
import { readText } from "../../manifest/document.ts";
import { INTERPRETER, isHookFile, isSystemFile, neighboursIn, SCRIPT } from "../../manifest/script-files.ts";
import { readSettings } from "../../manifest/settings-document.ts";
import { UsageError } from "../../support/errors.ts";
import { dig, isObject, type JsonObject, stringOf } from "../../support/json.ts";
import { MB } from "../../support/limits.ts";
import { isSamePlace } from "../../support/paths.ts";
import { which } from "../../support/which.ts";
import { nameFrom } from "../subject-name.ts";
import { handlersOf } from "./commands.ts";
import { strictnessWarning, withoutLeftOut } from "./left-out.ts";
import { isFile } from "./marketplace.ts";
import { rehomed } from "./rule-paths.ts";
import { NAME, type Scope } from "./section.ts";

const SHELL_WORD = /(?:"(?:[^"\\]|\\.?)*(?:"|$)|'[^']*(?:'|$)|\\.|[^\s;&|<>()"'\\])+/g;
/** What stands before a word that is run: the start of a command, or an interpreter. */
const BEFORE_PROGRAM = /(^|[;&|(]|\b(then|do|exec|source|node|python3?|bash|sh))$/;
const LONGEST_PATH = 4096;

/** A Claude Code settings file as a subject. The scripts that its hooks name are copied along with it. */
export async function subjectOfSettings(path: string, scope = scopeOf(path)): Promise<SubjectDefinition> {
  const given = await readSettings(path);
  if (!isObject(given))
    throw new UsageError(`${path} must hold one JSON object, as Claude Code's settings.json does.`);
  const { settings, warnings } = withoutLeftOut(given);
  warnings.push(...strictnessWarning(basename(path), await readText(path)));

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
    const onPath = isProgram && !value.includes("/") ? findProgram(value) : undefined;
    const file = onPath ?? [project, folder].map((base) => resolve(base, value)).find(isFile);
    if (!file || !isHookFile(file, value, isProgram)) {
      if (namesScript(value, isProgram)) {
        const cause = file ? "lies among private files and is left out" : "was not found";
        warnings.push(`The hook script ${basename(value)} ${cause}.`);
      }
      return undefined;
    }
    copy[nameOf(file)] = file;
    const beside = dirname(file);
    if (!onPath && !visited.has(beside)) {
      visited.add(beside);
      for (const source of neighboursIn(beside, beside === project || basename(beside) === ".claude"))
        copy[nameOf(source)] = source;
    }
    return nameOf(file);
  }

  function findProgram(name: string): string | undefined {
    const folders = stringOf(dig(settings, "env", "PATH")).split(":");
    const candidates = folders.filter((each) => each.startsWith("/")).map((each) => join(each, name));
    return candidates.find(isFile) ?? which(name);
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
  // Settings that belong to no project are meant for the one that the user works in.
  const workedIn = scope === "managed" || isSamePlace(project, homedir()) ? process.cwd() : project;
  return {
    name: nameFrom(basename(path, extname(path))),
    description: `The settings in ${basename(path)}`,
    agents: { [NAME]: { settings: rehomed(settings, workedIn, "all"), scope } },
    includes: [],
    copy,
    projectFiles,
    warnings,
  };
}

/** The scope in which Claude Code reads a file that lies there, if it reads it at all. */
function scopeOf(path: string): Scope | undefined {
  const [name, folder] = [basename(path).replace(/\.jsonc$/, ".json"), dirname(path)];
  if (name === "managed-settings.json" || basename(folder) === "managed-settings.d") return "managed";
  if (name === "settings.local.json") return "local";
  if (name !== "settings.json") return undefined;
  if (isSamePlace(folder, join(homedir(), ".claude"))) return "user";
  return basename(folder) === ".claude" ? "project" : undefined;
}

/** Whether a word is surely a file to be run, and so neither a pattern nor a value that may be secret. */
function namesScript(word: string, isProgram: boolean): boolean {
  if (/[=*?{]|:\/\//.test(word) || isSystemFile(word)) return false;
  return SCRIPT.test(word)
    ? isProgram || word.includes("/hooks/")
    : isProgram && /^(\.{0,2}|\.claude)\/./.test(word);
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
