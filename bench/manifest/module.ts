import { existsSync, readdirSync } from "node:fs";
import { extname, join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import type { TransformOptions } from "jiti";
import { messageOf, UsageError } from "../support/errors.ts";
import { isUserCode, noteInput } from "../support/inputs.ts";
import { codeRoot } from "../support/locations.ts";

/** `.ts` in the sources, `.js` in `dist/`. */
export const OWN_EXTENSION = extname(fileURLToPath(import.meta.url));

export function isModule(path: string): boolean {
  return /\.[cm]?[jt]s$/.test(path);
}

/** Whether an argument names a file, and not a case or a subject. */
export function isPath(spec: string): boolean {
  return spec.includes("/") || isModule(spec) || /\.(ya?ml|json)$/.test(spec);
}

/** The default export of a user's module. Its import of `leak-bench` is this copy, installed near it or not. */
export async function importUserModule(path: string): Promise<unknown> {
  if (!existsSync(path))
    throw new UsageError(`${path} cannot be read: there is no such file. Check the path.`);
  const { createJiti } = await import("jiti");
  // Found by its place, as `importOwn` finds modules: it is the user's code that depends on the API, not this file.
  const virtualModules = {
    "leak-bench": await import(pathToFileURL(join(codeRoot, `bench/index${OWN_EXTENSION}`)).href),
  };
  const compiler = createJiti(import.meta.url, { fsCache: false });
  const transform = (file: TransformOptions) => {
    if (file.filename && isUserCode(file.filename)) noteInput(file.filename);
    return { code: compiler.transform(file) };
  };
  try {
    const options = { virtualModules, transform, fsCache: false, moduleCache: false };
    return await createJiti(import.meta.url, options).import(path, { default: true });
  } catch (error) {
    throw new UsageError(`${path} could not be loaded: ${messageOf(error)}\nFix the module, then try again.`);
  }
}

/** The default exports of the modules that ship in a folder. Names that start with `_` are shared code. */
export async function importOwn<T>(folder: string, pattern: RegExp): Promise<{ source: string; value: T }[]> {
  const root = join(codeRoot, folder);
  const names = readdirSync(root, { recursive: true, encoding: "utf8" })
    .filter((name) => name.endsWith(OWN_EXTENSION) && pattern.test(name.slice(0, -OWN_EXTENSION.length)))
    .sort();
  return Promise.all(
    names.map(async (name) => {
      const source = join(root, name);
      return { source, value: ((await import(pathToFileURL(source).href)) as { default: T }).default };
    }),
  );
}
