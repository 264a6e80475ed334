import { existsSync, readFileSync, realpathSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { basename, dirname, join, relative, resolve } from "node:path";
import { parse, quote } from "shell-quote";
import type { FileTree } from "../core/files.ts";
import { INTERPRETER, isHookFile, isSystemFile, neighboursIn, SCRIPT } from "../manifest/script-files.ts";
import { type JsonObject, stringOf } from "../support/json.ts";
import { MB } from "../support/limits.ts";
import { isFile, isSamePlace, isWithin } from "../support/paths.ts";
import { which } from "../support/which.ts";

const SHELL_WORD = /(?:"(?:[^"\\]|\\.?)*(?:"|$)|'[^']*(?:'|$)|\\.|[^\s;&|<>()"'\\])+/g;
/** What stands before a word that is run: the start of a command, or an interpreter. */
const BEFORE_PROGRAM = /(^|[;&|(]|\b(then|do|exec|source|node|python3?|bash|sh))$/;
const LONGEST_PATH = 4096;
/** Agents keep copies of the shell's variables in these. */
const SESSION_FILE = /\/(shell[-_]snapshots|session-env)\//;

/** What an agent's hooks know it by. */
export interface HookNames {
  /** The name of its folder in a project and in the home folder, such as `.claude`. */
  ownFolder: string;
  /** The variables in which a hook finds the project. */
  projectVariables: string[];
}

/** Where the hooks of one settings file run on this machine. */
export interface HookPlace extends HookNames {
  project: string;
  /** Where a relative path may start, if its command changes the folder. In any other it starts in the project. */
  afterCd?: string;
  /** The `PATH` that the settings give. */
  path: unknown;
  /** More variables that a command may use in a path. */
  variables?: Record<string, string | undefined>;
  /** The folders of settings. They hold more than hooks, and may lie among the system's. */
  settingsFolders?: string[];
  /** Files that never come along. */
  withholds?(file: string): boolean;
}

/** Finds the files that hooks name, and points the hooks at their copies in the subject's folder. */
export class HookScripts {
  /** The files to copy, by the name that they get. */
  readonly copy: Record<string, string> = {};
  /** Those of them that a command names. */
  readonly named: string[] = [];
  readonly warnings: string[] = [];
  readonly #place: HookPlace;
  readonly #carried = new Map<string, string | undefined>();
  readonly #visited = new Set<string>();

  constructor(place: HookPlace) {
    this.#place = place;
  }

  /** Changes the `command` and `args` of a handler or an MCP server. Returns the files that they name. */
  relocate(handler: JsonObject): string[] {
    const { command, args } = handler;
    const named: string[] = [];
    const hasMoved = /\b(cd|pushd)\s/.test(stringOf(command));
    const carry = (word: string, isProgram: boolean) => {
      const name = this.carry(word, isProgram, hasMoved);
      if (name) named.push(this.copy[name] ?? "");
      return name;
    };
    if (typeof command !== "string") return named;
    if (Array.isArray(args)) {
      [handler.command, ...handler.args] = [command, ...args].map((word, index) => {
        const name = carry(`"${word}"`, index === 0);
        return name ? `{{subject}}/${name}` : word;
      });
      return named;
    }
    handler.command = command.replace(SHELL_WORD, (word, at: number) => {
      const isProgram = BEFORE_PROGRAM.test(command.slice(0, at).trimEnd().slice(-16));
      const program = basename(this.#expand(word));
      if (isProgram && INTERPRETER.test(program)) return program;
      const name = carry(word, isProgram);
      return name ? `"{{subject}}"/${quote([name])}` : word;
    });
    return named;
  }

  /** Returns where the file that a word names lies in the subject's folder, or `undefined` if it names none. */
  carry(word: string, isProgram: boolean, hasMoved = false): string | undefined {
    const key = `${isProgram} ${hasMoved} ${word}`;
    if (!this.#carried.has(key))
      this.#carried.set(key, this.#findAndCopy(this.#expand(word), isProgram, hasMoved));
    return this.#carried.get(key);
  }

  withholds(file: string): boolean {
    return SESSION_FILE.test(file) || this.#place.withholds?.(file) === true;
  }

  /** Adds what a script in this folder may load. */
  carryFolder(folder: string): void {
    if (this.#visited.has(folder) || !existsSync(folder)) return;
    this.#visited.add(folder);
    const { project, ownFolder, settingsFolders = [] } = this.#place;
    const isShared = [project, ...settingsFolders].includes(folder) || basename(folder) === ownFolder;
    for (const source of neighboursIn(folder, isShared)) this.#add(source, source);
  }

  /** A hook may find its own data through the project or `~`, so the agent's folder of hooks is in its usual place too. */
  inPlace(): FileTree {
    const files: FileTree = {};
    for (const [root, prefix] of [
      [this.#place.project, ""],
      [homedir(), "~/"],
    ] as const) {
      for (const source of Object.values(this.copy).filter(
        (each) => each.startsWith(join(root, this.#place.ownFolder, "hooks/")) && statSync(each).size < MB,
      )) {
        const bytes = readFileSync(source);
        files[prefix + relative(root, source)] =
          bytes.toString("latin1", 0, 2) === "#!" ? bytes.toString() : bytes;
      }
    }
    return files;
  }

  #findAndCopy(value: string, isProgram: boolean, hasMoved: boolean): string | undefined {
    const { project, afterCd, ownFolder, settingsFolders = [], withholds } = this.#place;
    const bases = hasMoved && afterCd ? [project, afterCd] : [project];
    const onPath = isProgram && !value.includes("/") ? this.#findProgram(value) : undefined;
    const file = onPath ?? bases.map((base) => resolve(base, value)).find(isFile);
    if (file && withholds?.(file)) return undefined;
    const own = settingsFolders.find((folder) => file && isSystemFile(file) && isWithin(folder, file));
    if (!file || !isHookFile(own ? `/${relative(own, file)}` : file, value, isProgram)) {
      if (namesScript(value, isProgram, ownFolder)) {
        const isBeside = afterCd && isFile(resolve(afterCd, value));
        const absence = isBeside
          ? "was not found, since a relative path starts in the project"
          : "was not found";
        const cause = file ? "lies among private files and is left out" : absence;
        this.warnings.push(`The hook script ${basename(value)} ${cause}.`);
      }
      return undefined;
    }
    this.copy[this.#nameOf(file)] = file;
    if (!this.named.includes(file)) this.named.push(file);
    if (onPath) return this.#nameOf(file);
    const [beside, real] = [dirname(file), dirname(realpathSync(file))];
    // A script that is a link, as among dotfiles, loads its modules from where it really lies.
    if (!isSamePlace(beside, real) && SCRIPT.test(file))
      for (const source of neighboursIn(real, true)) this.#add(join(beside, relative(real, source)), source);
    this.carryFolder(beside);
    return this.#nameOf(file);
  }

  #add(at: string, source: string): void {
    const isTaken = at !== source && isFile(at);
    if (!isTaken && !this.withholds(source)) this.copy[this.#nameOf(at)] = source;
  }

  #nameOf(source: string): string {
    const { project } = this.#place;
    return source.startsWith(`${project}/`)
      ? join("project", relative(project, source))
      : join("root", source);
  }

  #findProgram(name: string): string | undefined {
    const folders = stringOf(this.#place.path).split(":");
    const candidates = folders.filter((each) => each.startsWith("/")).map((each) => join(each, name));
    return candidates.find(isFile) ?? which(name);
  }

  /** What the shell would make of a word on this machine. Empty if that is not known, or too long to be a path. */
  #expand(word: string): string {
    if (word.length > LONGEST_PATH) return "";
    const { project, variables, projectVariables } = this.#place;
    const known: HookPlace["variables"] = {
      ...variables,
      ...Object.fromEntries(projectVariables.map((name) => [name, project])),
      HOME: homedir(),
    };
    const lookUp = (expression: string) => {
      const [name = "", fallback] = expression.split(":-");
      return known[name] ?? ((fallback && this.#expand(`"${fallback}"`)) || "\0");
    };
    try {
      const [value] = parse(word, lookUp);
      return typeof value === "string" && !/[\0\n]/.test(value) ? value.replace(/^~(?=\/)/, homedir()) : "";
    } catch {
      return "";
    }
  }
}

/** Whether a word is surely a file to be run, and so neither a pattern nor a value that may be secret. */
function namesScript(word: string, isProgram: boolean, ownFolder: string): boolean {
  if (/[=*?{]|:\/\//.test(word) || isSystemFile(word)) return false;
  return SCRIPT.test(word)
    ? isProgram || word.includes("/hooks/")
    : isProgram && (/^\.{0,2}\/./.test(word) || word.startsWith(`${ownFolder}/`));
}
