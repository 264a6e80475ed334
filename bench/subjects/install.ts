import { join, posix } from "node:path";
import { quote } from "shell-quote";
import { fill } from "../manifest/fill.ts";
import { writeTree } from "../plant/files.ts";
import { nameInSubject } from "../support/paths.ts";
import { fits, type Part } from "./parts.ts";
import type { Installation, InstallContext } from "./prepared.ts";

export interface GatheredPart extends Part {
  /** The name of its folder in the subject's. */
  folder: string;
  /** The folder of its own Node, if it has one. */
  node: string | undefined;
}

/** Joins what the parts that fit the cell's agent ask for. */
export async function installParts(parts: GatheredPart[], cell: InstallContext): Promise<Installation> {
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
    await writeTree(declared?.files ?? {}, join(cell.host.subject, own));

    const section = definition.agents[cell.agent];
    const locate = (path: string) => ({
      host: join(cell.host.subject, own, nameInSubject(path)),
      inside: posix.join(paths.subject, nameInSubject(path)),
    });
    const { env, projectFiles, sidecar } = fill(
      { env: definition.env, projectFiles: definition.projectFiles, sidecar: definition.sidecar },
      paths,
    );
    joined = {
      sections: [...joined.sections, ...(section ? [{ section, paths, locate }] : [])],
      env: { ...joined.env, ...env, ...declared?.env },
      path: [...joined.path, ...(node ? [posix.join(cell.toolPath(node), "bin")] : [])],
      files: { ...joined.files, ...projectFiles, ...declared?.projectFiles },
      sidecars: [
        ...joined.sidecars,
        ...(sidecar ? [`cd ${quote([paths.subject])} || exit; ${sidecar}`] : []),
      ],
      daemons: [...joined.daemons, ...(definition.daemons ?? [])],
      warnings: joined.warnings,
      logs: [...joined.logs, ...(definition.logs ?? []).map((log) => posix.join(own, log))],
    };
  }
  return joined;
}
