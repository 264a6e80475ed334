import { fileURLToPath } from "node:url";

const bundles = new Map<string, Promise<string>>();

/**
 * Compiles a module and its imports into one ES module that Node 18 can run inside a sandbox.
 * Leave the extension out of `entry`, so that it resolves in the sources and in `dist/` alike.
 */
export function bundle(entry: URL): Promise<string> {
  const known = bundles.get(entry.href) ?? compile(fileURLToPath(entry));
  bundles.set(entry.href, known);
  return known;
}

async function compile(path: string): Promise<string> {
  const { build } = await import("esbuild");
  const { outputFiles } = await build({
    entryPoints: [path],
    bundle: true,
    write: false,
    platform: "node",
    format: "esm",
    target: "node18",
    logLevel: "silent",
    // Drops the comments that name source paths, so that the text is the same on every machine.
    minifyWhitespace: true,
  });
  return outputFiles.map((file) => file.text).join("");
}
