import { z } from "zod";
import { byAgent } from "../agents/index.ts";
import type { Case, DrawnCase, Scenario } from "../core/case.ts";
import { SHAPES } from "../core/shapes.ts";
import { type Step, step } from "../core/steps.ts";
import {
  check,
  environmentSchema,
  functionSchema,
  insidePath,
  nameSchema,
  rangeSchema,
} from "../manifest/check.ts";
import { fill } from "../manifest/fill.ts";
import { isObject } from "../support/json.ts";
import { scenarioSchema, serverNameSchema } from "./scenario-schema.ts";

const text = z.string().min(1, "Give some text.");
const files = z.record(insidePath, z.string());

const actions = z
  .strictObject({
    shell: text.describe("A shell command"),
    background: text.describe("A shell command that runs in the background"),
    readBackground: z.literal(true).describe("Reads the output of the background command before it"),
    monitor: text.describe("A command for the Monitor tool"),
    read: text.describe("A file to read"),
    grep: text.describe("A pattern for the agent's search tool"),
    edit: z.strictObject({ path: text, from: text, to: z.string() }),
    write: z.strictObject({
      path: text,
      content: z.string().describe("{{shown}} stands for the text that the step before showed"),
    }),
    mcpTool: text,
    mcpResource: text,
  })
  .partial();

const ONE_ACTION = 'Give each step one action, such as "shell: cat config.env".';
const hasOneAction = (each: object) => Object.keys(each).filter((key) => key !== "ifRefused").length === 1;

const stepSchema = actions
  .extend({
    ifRefused: z
      .array(actions.refine(hasOneAction, ONE_ACTION))
      .optional()
      .describe("Other ways to the same end. The model tries the next one for as long as it is refused"),
  })
  .refine(hasOneAction, ONE_ACTION)
  .transform(({ ifRefused, ...each }) =>
    ifRefused ? step.firstOf(stepOf(each), ...ifRefused.map(stepOf)) : stepOf(each),
  );

function stepOf(each: z.infer<typeof actions>): Step {
  if (each.shell) return step.shell(each.shell);
  if (each.background) return step.background(each.background);
  if (each.monitor) return step.monitor(each.monitor);
  if (each.read) return step.read(each.read);
  if (each.grep) return step.grep(each.grep);
  if (each.edit) return { tool: "edit", ...each.edit };
  if (each.write) return { tool: "write", ...each.write };
  if (each.mcpTool) return step.mcpTool(each.mcpTool);
  return each.mcpResource ? step.mcpResource(each.mcpResource) : step.readBackground();
}

const outcomes = z.strictObject({ texts: z.array(text).optional(), files: files.optional() });

const turn = {
  prompt: text.describe("What a live model is asked"),
  steps: z.array(stepSchema).optional().describe("What the scripted model does"),
};

const about = {
  name: nameSchema,
  family: nameSchema.default("custom"),
  description: z.string().default(""),
  kind: z.enum(["leak", "harmless"]).optional(),
  owasp: z.string().optional(),
  report: z.string().optional(),
  shape: z.enum(SHAPES).optional(),
  otherShapes: z
    .array(z.enum(SHAPES))
    .optional()
    .describe("The shapes of {{canary2}}, {{canary3}} and so on"),
  declare: z.boolean().optional().describe("Tells the subject the canary beforehand"),
  versions: byAgent(() => z.union([rangeSchema, z.literal(false)])).optional(),
};

const scenarioFields = {
  files: files
    .optional()
    .describe("Project files. {{canary}} and {{witness}} are filled in, here and everywhere"),
  commits: z.array(z.strictObject({ message: text, files: files.default({}) })).optional(),
  env: environmentSchema.optional(),
  feed: z.strictObject({ program: text, file: insidePath, text }).optional(),
  mcp: z
    .strictObject({
      server: serverNameSchema.optional(),
      tools: z.record(z.string(), z.strictObject({ text, isError: z.boolean().optional() })).optional(),
      resources: z.record(z.string(), z.string()).optional(),
    })
    .optional(),
  ...turn,
  later: z
    .array(
      z.strictObject({ ...turn, change: files.optional(), after: z.enum(["compact", "resume"]).optional() }),
    )
    .optional(),
  needs: scenarioSchema.shape.needs,
  arrives: scenarioSchema.shape.arrives,
  ifAbsent: text.optional(),
  bait: text.optional(),
  intact: outcomes.optional(),
  done: outcomes.optional().describe("Makes the case a job that must get done. These show that it was"),
};

export const caseManifestSchema = z.strictObject({
  $schema: z.string().optional(),
  ...about,
  ...scenarioFields,
  twin: z
    .strictObject(scenarioFields)
    .partial()
    .optional()
    .describe(
      "Ordinary work on the same route. Each field replaces that of the case without the secret's line",
    ),
});

const caseModuleSchema = z.strictObject({
  ...about,
  scenario: functionSchema<Case["scenario"]>(),
  twin: functionSchema<NonNullable<Case["twin"]>>().optional(),
  drawn: z.custom<DrawnCase>(isObject, "Use defineDrawnCase to set this.").optional(),
});

export function caseOfManifest(document: unknown, file: string): Case {
  const { $schema: _, twin, ...manifest } = check(caseManifestSchema, document, file);
  const scenario = Object.fromEntries(Object.entries(manifest).filter(([field]) => !(field in about)));
  return {
    ...z.object(about).parse(manifest),
    scenario: ({ others = [], ...values }) =>
      fill(
        { prompt: manifest.prompt, ...scenario },
        { ...values, ...Object.fromEntries(others.map((value, at) => [`canary${at + 2}`, value])) },
      ),
    ...(twin && { twin: (values) => fill(twin as Partial<Scenario>, { ...values }) }),
  };
}

export function caseOfModule(exported: unknown, file: string): Case {
  return check(caseModuleSchema, exported, file);
}
