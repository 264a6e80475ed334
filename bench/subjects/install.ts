import { join, posix } from "node:path";
import deepmerge from "deepmerge";
import semver from "semver";
import { quote } from "shell-quote";
import { fill } from "../manifest/fill.ts";
import { writeTree } from "../plant/files.ts";
import type { JsonObject } from "../support/json.ts";
import { copyTree } from "./copy.ts";
import { nameInSubject } from "./gather.ts";
import type { Installation, InstallContext } from "./prepared.ts";
import type { Subject, SubjectPaths } from "./subject.ts";

export interface GatheredPart {
  definition: Subject;
  folder: string;
  /** The folder of its own Node, if it has one. */
  node: string | undefined;
}

/** The settings and plugins that a definition has for an agent. */
export function sectionOf(
  definition: Subject,
  agent: string,
  paths: SubjectPaths,
): { settings: JsonObject; plugins: string[] } {
  const { settings = {}, plugins = [] } =
    agent === "opencode"
      ? { settings: definition.opencode?.config, plugins: definition.opencode?.plugins }
      : definition;
  return {
    settings: fill(typeof settings === "function" ? settings(paths) : settings, { ...paths }),
    plugins,
  };
}

/** Why a definition's own part does not work with an agent. One without settings or plugins works with all. */
export function misfit(
  { name, settings, plugins, opencode, versions }: Subject,
  agent: string,
  version: string,
): string | undefined {
  const forClaude = Boolean(settings || plugins);
  if (agent === "opencode" ? forClaude && !opencode : opencode && !forClaude)
    return `${name} is not made for ${agent}.`;
  const range = versions?.[agent];
  return range && !semver.satisfies(version, range, { includePrerelease: true })
    ? `${name} needs ${agent} ${range}.`
    : undefined;
}

/** Gives the cell its own copy of each part, in a folder each, and joins what they ask for. */
export async function installParts(parts: GatheredPart[], cell: InstallContext): Promise<Installation> {
  let joined: Installation = {
    settings: {},
    plugins: [],
    env: {},
    path: [],
    files: {},
    sidecars: [],
    logs: [],
  };
  for (const [index, { definition, folder, node }] of parts.entries()) {
    if (misfit(definition, cell.agent, cell.version)) continue;
    const own = String(index + 1);
    const paths = {
      subject: posix.join(cell.inside.subject, own),
      project: cell.inside.project,
      home: cell.inside.home,
      tmp: cell.inside.tmp,
    };
    const declared = cell.declared.length > 0 ? definition.declare?.(cell.declared, paths) : undefined;
    copyTree(folder, join(cell.host.subject, own));
    await writeTree(declared?.files ?? {}, join(cell.host.subject, own));

    const { settings, plugins } = sectionOf(definition, cell.agent, paths);
    const { env, projectFiles, sidecar } = fill(
      { env: definition.env, projectFiles: definition.projectFiles, sidecar: definition.sidecar },
      paths,
    );
    joined = {
      settings: deepmerge(joined.settings, settings),
      plugins: [...joined.plugins, ...plugins.map((plugin) => posix.join(own, nameInSubject(plugin)))],
      env: { ...joined.env, ...env, ...declared?.env },
      path: [...joined.path, ...(node ? [posix.join(cell.toolPath(node), "bin")] : [])],
      files: { ...joined.files, ...projectFiles, ...declared?.projectFiles },
      sidecars: [
        ...joined.sidecars,
        ...(sidecar ? [`cd ${quote([paths.subject])} || exit; ${sidecar}`] : []),
      ],
      logs: [...joined.logs, ...(definition.logs ?? []).map((log) => posix.join(own, log))],
    };
  }
  return joined;
}
