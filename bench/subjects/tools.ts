import { dirname, join } from "node:path";
import type { SubjectDefinition } from "../core/subject.ts";
import { installBinary } from "../download/binary.ts";
import { cached, cachedPath, digestKey } from "../download/cache.ts";
import { condaVersions, fromCondaForge } from "../download/conda.ts";
import type { PrepareOptions, Toolbox } from "./prepared.ts";
import { installNode, nodeFor } from "./runtime.ts";

/** The folder in a subject's own that holds the programs which it takes from this machine. */
export const LOCAL_TOOLS = ".tools";

/** Downloads the programs that a definition asks for, in their order on `PATH`. */
export async function installTools(
  definition: SubjectDefinition,
  options: PrepareOptions,
): Promise<Toolbox[]> {
  const { bun, conda = [] } = definition.tools ?? {};
  const node = nodeFor(definition, options.nodeVersion);
  return [
    ...(node ? [await installNode(node, options.os, options)] : []),
    ...(bun ? [await installBun(bun, options)] : []),
    ...(conda.length > 0 ? [await installConda(conda, options)] : []),
  ];
}

async function installBun(version: string, options: PrepareOptions): Promise<Toolbox> {
  const name = `@oven/bun-${options.os}-${process.arch === "arm64" ? "aarch64" : process.arch}`;
  const { path } = await installBinary({ package: name, version, binary: "bin/bun" }, options);
  return { folder: dirname(dirname(path)), versions: { bun: version } };
}

async function installConda(specs: string[], options: PrepareOptions): Promise<Toolbox> {
  const { os, sandbox } = options;
  const platform = `${os}-${process.arch}`;
  // Its place is written into it, and differs between the host and a container.
  const key = digestKey("conda-forge", [specs, platform, sandbox.toolPath(cachedPath("conda-forge"))]);
  const folder = join(cachedPath(key), "env");
  const install = (draft: string) =>
    fromCondaForge(
      { specs, platform, prefix: join(draft, "env"), seenAt: sandbox.toolPath(folder) },
      options,
    );
  await cached(key, install, { title: specs.join(", "), notify: options.notify });
  const versions = Object.entries(await condaVersions(folder));
  const isAskedFor = (name: string) => specs.some((spec) => spec.split(/[=<>!~]/)[0]?.toLowerCase() === name);
  return { folder, versions: Object.fromEntries(versions.filter(([name]) => isAskedFor(name))) };
}
