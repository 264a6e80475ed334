import { z } from "zod";
import { fileFault, named } from "../refusals.ts";

const DATA =
  "text inlineData fileData functionCall functionResponse executableCode codeExecutionResult".split(" ");
const OBJECT = z.looseObject({}).optional();

/** The names are those of Google's SDK. */
const message = <Shape extends z.ZodRawShape>(shape: Shape, others = "") =>
  z.strictObject(Object.assign(named(others), shape) as Shape);

const BLOB = message(
  { mimeType: z.string().regex(/^[\w.+-]+\/./), data: z.string() },
  "displayName",
).superRefine(({ mimeType, data }, context) => {
  const fault = fileFault(mimeType, data);
  if (fault) context.addIssue({ code: "custom", message: fault, path: ["data"] });
});

const FILE = message({ inlineData: BLOB.optional() }, "fileData mediaProcessing");

const PART = message(
  {
    ...FILE.shape,
    text: z.string().optional(),
    thought: z.boolean().optional(),
    thoughtSignature: z.string().optional(),
    functionCall: message({ name: z.string().min(1), args: OBJECT }, "id").optional(),
    functionResponse: message(
      { name: z.string().min(1), response: OBJECT, parts: z.array(FILE).optional() },
      "id scheduling willContinue",
    ).optional(),
  },
  `executableCode codeExecutionResult toolCall toolResponse audioTranscription mediaResolution videoMetadata
  partMetadata speechMetadata`,
)
  .refine((part) => Object.keys(part).length > 0, "is empty")
  .refine((part) => DATA.filter((field) => field in part).length < 2, "holds two kinds of data");

/** Unlike `parametersJsonSchema`, this takes only a few of JSON Schema's words. */
const SCHEMA = message(
  {},
  `type format title description nullable enum default example pattern properties propertyOrdering required items anyOf
  oneOf allOf not minimum maximum minItems maxItems minLength maxLength minProperties maxProperties`,
);

const FUNCTION = message(
  {
    name: z.string().regex(/^[A-Za-z_][\w.:-]{0,127}$/, "is no name that a function may have"),
    parameters: SCHEMA.optional(),
  },
  "description behavior parametersJsonSchema response responseJsonSchema",
);

const TOOL = message(
  {
    functionDeclarations: z
      .array(FUNCTION)
      .refine((all) => new Set(all.map(({ name }) => name)).size === all.length, "has a name twice")
      .optional(),
  },
  "googleSearch googleSearchRetrieval googleMaps urlContext codeExecution computerUse fileSearch mcpServers",
);

export const REQUEST = message(
  {
    contents: z
      .array(
        message({
          role: z.enum(["user", "model", "function", "tool", ""]).optional(),
          parts: z.array(PART).min(1),
        }),
      )
      .min(1),
    systemInstruction: message({ parts: z.array(PART).optional() }, "role").optional(),
    tools: z.array(TOOL).optional(),
    generationConfig: OBJECT,
  },
  "model toolConfig safetySettings cachedContent serviceTier store labels continuationToken",
);
