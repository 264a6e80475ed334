import { join, posix } from "node:path";
import { quote } from "shell-quote";
import { agentNamed } from "../agents/index.ts";
import { fill } from "../manifest/fill.ts";
import { extendPath } from "../manifest/variables.ts";
import { writeTree } from "../plant/files.ts";
import { nameInSubject } from "../support/paths.ts";
import { fits, type Part } from "./parts.ts";
import type { Installation, InstallContext } from "./prepared.ts";
import { maySet, warningsOf } from "./warnings.ts";

export interface GatheredPart extends Part {
  /** The name of its folder in the subject's. */
  folder: string;
  /** The folder of its own Node, if it has one. */
  node: string | undefined;
  /** A sentence for each of its files that was left out. */
  leftOut: string[];
}

/** Joins what the parts that fit the cell's agent ask for. */
export async function installParts(parts: GatheredPart[], cell: InstallContext): Promise<Installation> {
  const agent = agentNamed(cell.agent);
  // Only on the host does a cell see its folders where they lie.
  const onHost = cell.inside.project === cell.host.project;
  let joined: Installation = {
    sections: [],
    env: {},
    path: [],
    files: {},
    sidecars: [],
    daemons: [],
    warnings: [],
    logs: [],
  };
  for (const part of parts) {
    if (!fits(part, cell.agent, cell.version)) continue;
    const { definition, folder: own, node } = part;
    const paths = {
      subject: posix.join(cell.inside.subject, own),
      project: cell.inside.project,
      home: cell.inside.home,
      tmp: cell.inside.tmp,
    };
    const declared = cell.declared.length > 0 ? definition.declare?.(cell.declared, paths) : undefined;
    writeTree(declared?.files ?? {}, join(cell.host.subject, own));

    const section = definition.agents[cell.agent];
    const locate = (path: string) => ({
      host: join(cell.host.subject, own, nameInSubject(path)),
      inside: posix.join(paths.subject, nameInSubject(path)),
    });
    const { env, projectFiles, sidecar } = fill(
      { env: definition.env, projectFiles: definition.projectFiles, sidecar: definition.sidecar },
      paths,
    );
    const allowed = Object.fromEntries(Object.entries(env ?? {}).filter(([name]) => maySet(name, agent)));
    if (allowed.PATH !== undefined)
      allowed.PATH = extendPath(allowed.PATH, joined.env.PATH ?? "$PATH", paths.home);
    joined = {
      sections: [...joined.sections, ...(section ? [{ section, paths, locate }] : [])],
      env: { ...joined.env, ...allowed, ...declared?.env },
      path: [...joined.path, ...(node ? [posix.join(cell.toolPath(node), "bin")] : [])],
      files: { ...joined.files, ...projectFiles, ...declared?.projectFiles },
      sidecars: [
        ...joined.sidecars,
        ...(sidecar ? [`cd ${quote([paths.subject])} || exit; ${sidecar}`] : []),
      ],
      daemons: [...joined.daemons, ...(definition.daemons ?? [])],
      warnings: [...new Set([...joined.warnings, ...warningsOf(definition, agent, onHost), ...part.leftOut])],
      logs: [...joined.logs, ...(definition.logs ?? []).map((log) => posix.join(own, log))],
    };
  }
  return joined;
}
