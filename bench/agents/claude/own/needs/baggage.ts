import { existsSync, readFileSync, realpathSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { basename, dirname, join, relative } from "node:path";
import { isObject } from "../../../../support/json.ts";
import { MB } from "../../../../support/limits.ts";
import { isFile, isSamePlace, isWithin } from "../../../../support/paths.ts";
import { readPluginFile } from "../../marketplace.ts";
import { codeIn } from "../code.ts";
import { type Places, shown } from "../places.ts";
import type { Found } from "./follow.ts";
import { holdsLogin, isDotenv, isLeftover, isNamedLikeRules, OF_THE_AGENT, RECORD, SOURCE } from "./kinds.ts";
import { packageFolders } from "./modules.ts";
import { copyName, split, through } from "./paths.ts";

/** Why a cell cannot run a hook as it runs at home. With `when`, only where that shell condition holds. */
export interface Gap {
  /** A clause that follows the hook as its subject. */
  why: string;
  when?: string | undefined;
}

/** A file or a package's folder that a cell gets. */
export interface Piece {
  /** In the subject's folder, or with `isInPlace` in the project or under `~/`. */
  name: string;
  source: string;
  isInPlace: boolean;
  /** Whether the hook finds it through a variable, whose value must then point at the copy. */
  isByVariable: boolean;
  /** What stands for the content, where the hook needs no more. */
  content?: string | undefined;
}

export interface Surroundings extends Places {
  plugin?: string | undefined;
  /** The files that the user has named with `--keep-file`. */
  keptFiles: readonly string[];
  /** Whether a file is a part of the login, such as the script of `apiKeyHelper`. */
  isLogin(path: string): boolean;
}

/** Decides which of the files that one hook uses are copied, and notes those that it will miss. */
export class Baggage {
  readonly pieces: Piece[] = [];
  readonly #missed = new Map<string, Gap>();
  /** The files that it may need, unless another use of one has it copied. */
  readonly #doubted = new Set<string>();
  readonly #written = new Set<string>();
  readonly #around: Surroundings;

  constructor(around: Surroundings) {
    this.#around = around;
  }

  get gaps(): Gap[] {
    const isCopied = (path: string) =>
      this.pieces.some(({ source, content }) => source === path && content === undefined);
    const guessed = [...this.#doubted].filter((path) => !isCopied(path)).map(shown);
    return [
      ...this.#missed.values(),
      ...guessed.map((path) => ({
        why: `may need ${path}, which is not copied. If that holds no secret, add --keep-file ${path}`,
      })),
    ];
  }

  /** Returns whether the file is copied whole. */
  take(file: Found): boolean {
    const { how, source, path, language } = file;
    const { way } = split(path);
    if (how === "writes") this.#written.add(source);
    if (how === "writes" || OF_THE_AGENT.test(source) || /^\/(dev|proc|sys)\//.test(source)) return false;
    const isKept = this.#around.keptFiles.some((each) => isSamePlace(each, source));
    const isOpened = /^(runs|sources|imports|reads|lists)$/.test(how);
    if (!way) {
      const why = `uses ${shown(source)} by a full path, which no cell has. Write it with $HOME or $CLAUDE_PROJECT_DIR`;
      // A cell may have a file of the system too.
      const when = /^\/(etc|usr)\/[\w./-]+$/.test(source) ? `[ ! -e ${source} ]` : undefined;
      if (isOpened && (how !== "runs" || language) && !RECORD.test(source))
        this.#missed.set(source, { why, when });
      return false;
    }
    if (!isFile(source)) return this.#takePackage(file);
    if (isKept) return this.#add(file);
    if (how === "tests") {
      const { type, imports } = language
        ? readPluginFile(source, "")
        : { type: undefined, imports: undefined };
      if (language ? type || imports : this.#isOwn(file) || /\/\.(?!env|git|ssh|aws)[^/]+$/.test(source))
        this.#add(file, language ? JSON.stringify({ type, imports }) : "\n");
      return false;
    }
    const verdict = this.#judge(file, isOpened);
    if (verdict === "missed") this.#doubted.add(source);
    return verdict === "needed" && this.#add(file);
  }

  #judge(file: Found, isOpened: boolean): "needed" | "missed" | "unneeded" {
    const { how, source, isGuess, from } = file;
    const { project, config, plugin, isLogin } = this.#around;
    const isData = how !== "runs" && how !== "sources" && how !== "imports";
    const isOwn = this.#isOwn(file);
    if (isData && (RECORD.test(source) || (this.#written.has(source) && !isNamedLikeRules(source))))
      return "unneeded";
    const isPrivate =
      isLogin(source) ||
      holdsLogin(source, codeIn(source), how === "imports") ||
      (isDotenv(source) && !isOwn);
    // A guard reads the secrets that it guards, and finds a cell's own in the same places.
    if (isPrivate && isData && !isOwn && (isDotenv(source) || /\/\.(ssh|aws|git|npmrc|netrc)\b/.test(source)))
      return "unneeded";
    if (!isOpened) {
      if (isLeftover(source)) return "unneeded";
      const isRules = isNamedLikeRules(source) && !SOURCE.test(source) && !isPrivate;
      if (how === "passes" && isOwn && !isPrivate) return "needed";
      return isOwn || (isRules && (how === "passes" || !isWithin(project, source))) ? "missed" : "unneeded";
    }
    if (isGuess) {
      const folder = dirname(source);
      if (!isOwn && !isNamedLikeRules(folder)) return "unneeded";
      const holdsMore =
        [from, plugin, config, join(project, ".claude")].includes(folder) || basename(folder) === "hooks";
      if (holdsMore || (isData && !isNamedLikeRules(folder) && !isNamedLikeRules(source))) return "missed";
    }
    const isWork = isData && !isOwn && SOURCE.test(source) && split(file.path).way !== "copy";
    return isPrivate || isWork ? "missed" : "needed";
  }

  /** Whether a file lies in a folder that is there for hooks. */
  #isOwn({ source, from }: Found): boolean {
    const { project, config, plugin } = this.#around;
    const folders = [
      plugin,
      config,
      join(project, ".claude"),
      ...([project, homedir()].includes(from ?? "") ? [] : [from]),
    ];
    return folders.some((folder) => folder && isWithin(folder, source));
  }

  /** A package comes whole, with those that it depends on. One that is a link to the user's own code does not. */
  #takePackage(file: Found): boolean {
    const source = realpathSync(file.source);
    const { way, path } = split(file.path);
    if (!way || way === "home" || way === "project" || !source.includes("/node_modules/"))
      this.#missed.set(source, { why: `imports the package in ${shown(source)}, which is not copied` });
    else if (!this.pieces.some((each) => each.source === source) && this.#add({ ...file, source })) {
      const { dependencies, optionalDependencies, peerDependencies } = readPluginFile(source, "package.json");
      const names = [dependencies, optionalDependencies, peerDependencies]
        .filter(isObject)
        .flatMap(Object.keys);
      const top = path.slice(0, path.indexOf("/node_modules/"));
      for (const name of names) {
        const found = packageFolders(name, source).find(existsSync);
        const place =
          found && isWithin(source, found)
            ? join(path, relative(source, found))
            : join(top, "node_modules", name);
        if (found) this.#takePackage({ ...file, path: through(way, place), source: found });
      }
    }
    return false;
  }

  #add({ path: marked, source, how, language }: Found, content?: string): boolean {
    const { project, plugin = "" } = this.#around;
    const { way = "elsewhere", path } = split(marked);
    const root = { home: homedir(), project, plugin, copy: "", variable: "", elsewhere: undefined }[way];
    const isInPlace = way === "home" || way === "project";
    const { size, mode } = statSync(source);
    // A file that is planted in place is text, and is a program if it starts like one.
    const cannotBePlanted = () =>
      size > MB || readFileSync(source).includes(0) || (how === "runs" && !language && !(mode & 0o100));
    if (
      root === undefined ||
      !isWithin(root, path) ||
      (isInPlace && content === undefined && cannotBePlanted())
    ) {
      if (content === undefined)
        this.#missed.set(source, { why: `uses ${shown(source)}, which no cell can have as it is there` });
      return false;
    }
    const name = root
      ? join({ home: "~", plugin: "plugin" }[way as string] ?? "", relative(root, path))
      : copyName(path, project);
    if (
      !this.pieces.some(
        (each) => each.name === name && each.isInPlace === isInPlace && each.content === content,
      )
    )
      this.pieces.push({ name, source, isInPlace, isByVariable: way === "variable", content });
    return true;
  }
}
