import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { isFolder, isSamePlace, isWithin, namesIn, repositoryOf } from "../../../support/paths.ts";
import { MANAGED_FOLDER, MANAGED_ON_MACOS } from "../place.ts";
import type { Scope } from "../section.ts";

const MANAGED_NAME = "managed-settings.json";

/** Where Claude Code looks when it is started in the current folder. */
export interface Places {
  project: string;
  /** The root of the project's repository, or else the project. */
  root: string;
  /** `~/.claude`, or what `CLAUDE_CONFIG_DIR` names. */
  config: string;
  /** `.claude.json`, which holds the account and MCP servers. */
  state: string;
  managed: string;
}

export function placesOf(managedSettings: string | undefined): Places {
  const project = process.cwd();
  const moved = process.env.CLAUDE_CONFIG_DIR;
  const usual = process.platform === "darwin" ? MANAGED_ON_MACOS : MANAGED_FOLDER;
  const managed = resolve(managedSettings ?? usual);
  return {
    project,
    root: repositoryOf(project) ?? project,
    config: resolve(moved || join(homedir(), ".claude")),
    state: resolve(moved || homedir(), ".claude.json"),
    managed: managedSettings === undefined || isFolder(managed) ? join(managed, MANAGED_NAME) : managed,
  };
}

/** The settings files that are there, the strongest last. */
export function settingsFilesIn({
  project,
  root,
  config,
  managed,
}: Places): { scope: Scope; path: string }[] {
  const dropIns = join(dirname(managed), "managed-settings.d");
  const files: { scope: Scope; path: string }[] = [
    { scope: "user", path: join(config, "settings.json") },
    { scope: "project", path: join(project, ".claude/settings.json") },
    { scope: "local", path: join(project, ".claude/settings.local.json") },
    ...(isSamePlace(root, homedir())
      ? []
      : [{ scope: "local" as const, path: join(root, ".claude/settings.local.json") }]),
    { scope: "managed", path: managed },
    ...namesIn(dropIns)
      .filter((name) => /^[^.].*\.json$/.test(name))
      .map((name) => ({ scope: "managed" as const, path: join(dropIns, name) })),
  ];
  // In the home folder, the user's settings are the project's too, and are read once.
  return files.filter(
    ({ path }, at) => existsSync(path) && files.findIndex((each) => isSamePlace(each.path, path)) === at,
  );
}

/** A path as the user would type it. */
export function shown(path: string): string {
  return isWithin(homedir(), path) ? `~${path.slice(homedir().length)}` : path;
}
