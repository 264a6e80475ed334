import { dirname, resolve } from "node:path";
import semver from "semver";
import { z } from "zod";
import { AGENTS } from "../agents/index.ts";
import { check, environmentSchema, functionSchema, insidePath, nameSchema } from "../manifest/check.ts";
import { SHAPES } from "../plant/shapes.ts";
import { subjectOfSettings } from "./settings-file.ts";
import type { Subject } from "./subject.ts";

const json = z.record(z.string(), z.unknown());
const paths = z.array(z.string().min(1, "Give a path."));
const contents = z.record(insidePath, z.string());
const byAgent = <T extends z.ZodType>(value: T) =>
  z.strictObject(Object.fromEntries(AGENTS.map(({ name }) => [name, value.optional()])));
const scalar = z.union([z.string(), z.number()]).transform(String);

const common = {
  name: nameSchema,
  description: z.string().optional(),
  version: scalar.optional(),
  copy: z
    .record(insidePath, z.string())
    .optional()
    .describe("Files and folders to copy, by the name that they get"),
  npm: z
    .string()
    .regex(
      /^(@\w[\w.-]*\/)?\w[\w.-]*@\d+\.\d+\.\d+(-[\w.-]+)?$/,
      'Pin one exact version, as in "name@1.2.3".',
    )
    .optional()
    .describe("A pinned npm package, which lies in {{subject}}/package"),
  runtime: z
    .strictObject({
      node: scalar.pipe(
        z.string().regex(/^\d+(\.\d+\.\d+)?$/, 'Give a major version such as "22", or an exact one.'),
      ),
    })
    .optional(),
  packages: z
    .array(z.string().regex(/^\w[\w.+-]*$/, "Give a plain package name."))
    .optional()
    .describe("Extra packages for the image"),
  plugins: paths.optional().describe("Claude Code plugin folders"),
  versions: byAgent(z.string().refine(semver.validRange, 'Give a range, such as ">=2.1.200".')).optional(),
  env: environmentSchema.optional(),
  sidecar: z.string().optional().describe("Listens at $LEAK_BENCH_PORT and forwards to $LEAK_BENCH_UPSTREAM"),
  logs: z.array(insidePath).optional().describe("Files in its folder that are kept as evidence"),
  claims: byAgent(z.strictObject({ case: z.string(), shape: z.enum(SHAPES).optional() })).optional(),
};

export const subjectManifestSchema = z.strictObject({
  $schema: z.string().optional(),
  ...common,
  files: z
    .union([paths, contents])
    .optional()
    .describe("Files and folders to copy into {{subject}}, or contents by name"),
  settings: z
    .union([json, z.string()])
    .optional()
    .describe("Claude Code settings, or the path of a settings file"),
  opencode: z.strictObject({ config: json.optional(), plugins: paths.optional() }).optional(),
  projectFiles: contents.optional(),
  declare: z
    .strictObject({
      file: insidePath.optional(),
      projectFile: insidePath.optional(),
      env: z.string().optional(),
      format: z.enum(["lines", "json"]).default("lines"),
    })
    .refine(
      ({ file, projectFile, env }) => file || projectFile || env,
      'Name a "file", a "projectFile" or an "env" variable for the values.',
    )
    .optional()
    .describe("Where known values are put: one on each line, or as a JSON list"),
});

const tree = z.record(
  insidePath,
  z.union([z.string(), z.instanceof(Uint8Array), z.strictObject({ link: z.string() })]),
);
const settings = z.union([json, functionSchema()]).optional();
const subjectModuleSchema = z.strictObject({
  ...common,
  files: z.union([paths, tree]).optional(),
  modules: z.record(insidePath, z.instanceof(URL)).optional(),
  settings,
  opencode: z.strictObject({ config: settings, plugins: paths.optional() }).optional(),
  projectFiles: tree.optional(),
  declare: functionSchema().optional(),
  unavailable: z.string().optional(),
  includes: z.array(z.looseObject({ name: nameSchema })).optional(),
});

export async function subjectOfManifest(document: unknown, file: string): Promise<Subject> {
  const { $schema: _, declare, settings, ...rest } = check(subjectManifestSchema, document, file);
  const subject = rest as Subject;
  if (typeof settings === "string")
    subject.includes = [await subjectOfSettings(resolve(dirname(file), settings))];
  else subject.settings = settings;
  if (!declare) return subject;
  const at = (name: string | undefined, values: string[]) =>
    name ? { [name]: declare.format === "json" ? JSON.stringify(values) : `${values.join("\n")}\n` } : {};
  return {
    ...subject,
    declare: (values) => ({
      files: at(declare.file, values),
      projectFiles: at(declare.projectFile, values),
      env: at(declare.env, values),
    }),
  };
}

export function subjectOfModule(exported: unknown, file: string): Subject {
  return check(subjectModuleSchema, exported, file) as Subject;
}
