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
  const sources = names.map((name) => join(root, name));
  const modules = await importAll(sources.map((source) => pathToFileURL(source).href));
  return sources.map((source, at) => ({ source, value: (modules[at] as { default: T }).default }));
}

/**
 * Node walks through all that a module depends on at each `import()`, so one module that imports the others loads much
 * faster. Only compiled modules can be imported that way, since it bypasses a test runner's compiler.
 */
async function importAll(urls: string[]): Promise<unknown[]> {
  if (OWN_EXTENSION !== ".js") return Promise.all(urls.map((url) => import(url)));
  const imports = urls.map((url, at) => `import * as m${at} from ${JSON.stringify(url)};`);
  const code = `${imports.join("")} export default [${urls.map((_, at) => `m${at}`).join()}];`;
  return (await import(`data:text/javascript,${encodeURIComponent(code)}`)).default;
}
