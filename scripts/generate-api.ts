import { join } from "node:path";
import { isFunctionDeclaration } from "typescript/ast/is";
import {
  API,
  type Checker,
  type Symbol as Declared,
  SymbolFlags,
  type Type,
  TypeFormatFlags,
} from "typescript/sync";
import { ALL_OPTIONS } from "../bench/options/table.ts";
import { packageRoot } from "../bench/support/locations.ts";

const ENTRIES = { "leak-bench": "bench/index.ts", "leak-bench/vitest": "bench/vitest.ts" };
const WHOLE = TypeFormatFlags.NoTruncation | TypeFormatFlags.UseAliasDefinedOutsideCurrentScope;

interface Context {
  checker: Checker;
  /** By the compiler's text for it, the name of each exported type. A type that zod infers has no name of its own. */
  names: Map<string, string>;
}

/** The reference of the public exports, as the compiler sees them. */
export function apiPage(): string {
  using api = new API({ cwd: packageRoot });
  const [project] = api.createSnapshot({ openProjects: [join(packageRoot, "tsconfig.json")] }).getProjects();
  if (!project) throw new Error("TypeScript could not open tsconfig.json.");
  const { checker } = project;
  const modules = Object.entries(ENTRIES).map(([name, file]) => {
    const module = checker.getSymbolOfSourceFile(join(packageRoot, file));
    if (!module) throw new Error(`${file} is not part of tsconfig.json.`);
    const exported = checker
      .getExportsOfModule(module)
      .map((each) => (each.flags & SymbolFlags.Alias ? checker.getAliasedSymbol(each) : each))
      .sort((a, b) => a.name.localeCompare(b.name, "en"));
    return { name, values: exported.filter(isValue), types: exported.filter((each) => !isValue(each)) };
  });
  const names = modules
    .flatMap(({ types }) => types)
    .map((each) => [expanded(checker.getDeclaredTypeOfSymbol(each), checker), each.name] as const)
    .sort(([a], [b]) => b.length - a.length);
  const context = { checker, names: new Map(names) };
  const sections = modules.flatMap(({ name, values, types }) => [
    `## Functions and values of \`${name}\``,
    ...values.map((each) => entryOf(each, context)),
    `## Types of \`${name}\``,
    ...types.map((each) => entryOf(each, context)),
  ]);
  return `# API

<!-- Made from ${Object.values(ENTRIES).join(" and ")} by "npm run generate". -->

This page lists all that the package exports. [In your CI and your code](ci.md#the-library) has examples, and the
[glossary](glossary.md) explains the terms. A field with \`?\` is optional.

${sections.join("\n\n")}
`;
}

function isValue({ flags }: Declared): boolean {
  return (flags & SymbolFlags.Value) !== 0;
}

/** A `Map` has fields too, and they are not ours to describe. */
function isOurs({ declarations }: Declared): boolean {
  return !declarations.some(({ path }) => /lib\.[\w.]+\.d\.ts$/.test(path));
}

function entryOf(symbol: Declared, context: Context): string {
  const comment = context.checker.getDocumentationCommentOfSymbol(symbol);
  if (!comment) throw new Error(`The export ${symbol.name} needs a doc comment, for docs/api.md.`);
  return [`### \`${symbol.name}\``, comment, ...definitionOf(symbol, context)].join("\n\n");
}

function definitionOf(symbol: Declared, context: Context): string[] {
  const { checker, names } = context;
  const code = (text: string) => [`\`\`\`ts\n${text}\n\`\`\``];
  const node = symbol.declarations[0]?.resolve();
  if (symbol.flags & SymbolFlags.Class) return [];
  if (node && isFunctionDeclaration(node))
    return code(
      `function ${symbol.name}${named(checker.signatureToString(checker.getSignatureFromDeclaration(node), undefined, WHOLE), context)}`,
    );
  const type = isValue(symbol) ? checker.getTypeOfSymbol(symbol) : checker.getDeclaredTypeOfSymbol(symbol);
  const fields = type.isObjectType() ? checker.getPropertiesOfType(type).filter(isOurs) : [];
  if (fields.length === 0) {
    const others = new Map([...names].filter(([, name]) => name !== symbol.name));
    const text = named(expanded(type, checker), { checker, names: others });
    return code(`type ${symbol.name} = ${text.replaceAll("} | {", "}\n  | {")}`);
  }

  const bases = (type.isClassOrInterface() ? checker.getBaseTypes(type) : []).filter((base) =>
    names.has(expanded(base, checker)),
  );
  const links = bases.map((base) => names.get(expanded(base, checker))).map((name = "") => linkTo(name));
  const rows = fields
    .filter(({ name }) => !bases.some((base) => checker.getPropertyOfType(base, name)))
    .map((field) => rowOf(field, context));
  return [
    ...(links.length > 0 ? [`It also has the fields of ${links.join(" and ")}.`] : []),
    ["| Field | Type | Meaning |", "| --- | --- | --- |", ...rows].join("\n"),
  ];
}

function rowOf(field: Declared, context: Context): string {
  const { checker } = context;
  const type = checker.typeToString(checker.getTypeOfSymbol(field), undefined, WHOLE);
  const meaning = `${checker.getDocumentationCommentOfSymbol(field) || describedIn(field)} ${flagOf(field)}`;
  const cells = [
    `\`${field.name}${field.flags & SymbolFlags.Optional ? "?" : ""}\``,
    `\`${named(type, context)}\``,
    meaning.trim().replace(/\s+/g, " "),
  ];
  return `| ${cells.map((cell) => cell.replaceAll("|", "\\|")).join(" | ")} |`;
}

/** An option of a run is described once, with its flag. */
function flagOf({ name, declarations }: Declared): string {
  const option = ALL_OPTIONS.find(([each]) => each === name)?.[1];
  return option && declarations[0]?.path.endsWith("/options.ts")
    ? `See [\`${option.flag}\`](flags.md#run).`
    : "";
}

/** A field of a zod schema ends in its description. */
function describedIn(field: Declared): string {
  const source = field.declarations[0]?.resolve()?.getText() ?? "";
  const text = /\.describe\(\s*(["'])((?:(?!\1).)*)\1,?\s*\)$/.exec(source)?.[2];
  return text ? `${text}.` : "";
}

function expanded(type: Type, checker: Checker): string {
  return checker.typeToString(type, undefined, WHOLE | TypeFormatFlags.InTypeAlias);
}

/** A type's text with each exported type called by its name, and without the `undefined` of optional fields. */
function named(text: string, { names }: Context): string {
  return [...names]
    .reduce((result, [whole, name]) => result.replaceAll(whole, name), text)
    .replace(/(?<!\): \w+) \| undefined(?=;|,|\)|$)/g, "")
    .replace(/\((\w+)\)\[\]/g, "$1[]")
    .replace(/^\((\(.*)\)$/, "$1");
}

function linkTo(name: string): string {
  return `[\`${name}\`](#${name.toLowerCase()})`;
}
