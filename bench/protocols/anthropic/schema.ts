// What the API takes in a request. The names are tied to the SDK's types, so the compiler tells when those change.
import type * as Api from "@anthropic-ai/sdk/resources/beta/messages/messages";
import { z } from "zod";
import { dig, stringOf } from "../../support/json.ts";
import { fileFault, textOrList } from "../refusals.ts";

const anything = z.unknown().optional();
const text = z.string().min(1);
const id = z.string().regex(/^[\w-]+$/, "has characters that the API does not take");

/** An object with no other fields than those of one of the SDK's types. */
function only<T>() {
  return <Shape extends Record<keyof T, z.ZodType>>(shape: Shape) => z.strictObject(shape);
}

/** The kinds of an object, by its `type`, whose fields are not looked at. */
function unchecked<Type extends string>(types: Record<Type, true>) {
  return z.looseObject({ type: z.enum(Object.keys(types)) });
}

type Checked = "text" | "image" | "document" | "thinking" | "tool_use" | "tool_result";
type ResultBlock = Exclude<Api.BetaToolResultBlockParam["content"], string | undefined>[number];

const cache_control = z
  .looseObject({
    type: z.literal("ephemeral"),
    ttl: z
      .string()
      .regex(/^\d+[a-z]$/)
      .optional(),
  })
  .nullish();

function file(...mediaTypes: [string, ...string[]]) {
  return z
    .strictObject({ type: z.literal("base64"), media_type: z.enum(mediaTypes), data: z.string() })
    .superRefine(({ media_type, data }, context) => {
      const message = fileFault(media_type, data, true);
      if (message) context.addIssue({ code: "custom", path: ["data"], message });
    });
}

const elsewhere = [
  z.looseObject({ type: z.literal("url"), url: z.string() }),
  z.looseObject({ type: z.literal("file"), file_id: z.string() }),
] as const;

const anyText = only<Api.BetaTextBlockParam>()({
  type: z.literal("text"),
  text: z.string(),
  cache_control,
  citations: anything,
});
const someText = anyText.extend({ text });

const image = only<Api.BetaImageBlockParam>()({
  type: z.literal("image"),
  source: z.discriminatedUnion("type", [
    file("image/jpeg", "image/png", "image/gif", "image/webp"),
    ...elsewhere,
  ]),
  cache_control,
  transformations: anything,
});

const document = only<Api.BetaRequestDocumentBlock>()({
  type: z.literal("document"),
  source: z.discriminatedUnion("type", [
    file("application/pdf"),
    z.strictObject({ type: z.literal("text"), media_type: z.literal("text/plain"), data: z.string() }),
    z.looseObject({ type: z.literal("content") }),
    ...elsewhere,
  ]),
  cache_control,
  citations: anything,
  context: anything,
  title: anything,
});

const resultBlock = z.discriminatedUnion("type", [
  anyText,
  image,
  document,
  unchecked<Exclude<ResultBlock["type"], Checked>>({
    search_result: true,
    tool_reference: true,
    browser_state: true,
  }),
]);

const block = z.discriminatedUnion("type", [
  someText,
  image,
  document,
  only<Api.BetaThinkingBlockParam>()({
    type: z.literal("thinking"),
    thinking: z.string(),
    signature: z.string(),
  }),
  only<Api.BetaToolUseBlockParam>()({
    type: z.literal("tool_use"),
    id,
    name: text,
    input: z.looseObject({}),
    cache_control,
    caller: anything,
    toolset_name: anything,
  }),
  only<Api.BetaToolResultBlockParam>()({
    type: z.literal("tool_result"),
    tool_use_id: id,
    content: textOrList(resultBlock).nullish(),
    is_error: z.boolean().nullish(),
    cache_control,
    status: anything,
    toolset_name: anything,
  }).refine(
    ({ is_error, content }) =>
      !is_error || !(content === "" || (Array.isArray(content) && content.length === 0)),
    "is an error without content",
  ),
  unchecked<Exclude<Api.BetaContentBlockParam["type"], Checked>>({
    search_result: true,
    redacted_thinking: true,
    server_tool_use: true,
    web_search_tool_result: true,
    web_fetch_tool_result: true,
    advisor_tool_result: true,
    code_execution_tool_result: true,
    bash_code_execution_tool_result: true,
    text_editor_code_execution_tool_result: true,
    tool_search_tool_result: true,
    mcp_tool_use: true,
    mcp_tool_result: true,
    mcp_tool_listing: true,
    container_upload: true,
    compaction: true,
    tool_addition: true,
    tool_removal: true,
    fallback: true,
  }),
]);

const message = z.discriminatedUnion("role", [
  only<Api.BetaUserMessageParam>()({ role: z.enum(["user", "assistant"]), content: textOrList(block) }),
  only<Api.BetaSystemMessageParam>()({
    role: z.literal("system"),
    content: textOrList(block).optional(),
    clear_at: anything,
    output_config: anything,
  }),
]);

const ownTool = only<Api.BetaTool>()({
  type: z.literal("custom").nullish(),
  name: id.max(128),
  description: z.string().nullish(),
  input_schema: z.looseObject({
    type: z.literal("object"),
    properties: z.looseObject({}).nullish(),
    required: z.array(z.string()).nullish(),
  }),
  cache_control,
  allowed_callers: anything,
  defer_loading: z.boolean().nullish(),
  eager_input_streaming: anything,
  input_examples: anything,
  strict: anything,
});

/** The vendor's own tools have a date or "toolset" in their type, and fields of their own. */
const tool = z.preprocess(
  (each) => (/_\d{8}$|toolset|^tool_search/.test(stringOf(dig(each, "type"))) ? undefined : each),
  ownTool.optional(),
);

const thinking = z.discriminatedUnion("type", [
  z.looseObject({ type: z.literal("enabled"), budget_tokens: z.int().min(1024) }),
  unchecked<Exclude<Api.BetaThinkingConfigParam["type"], "enabled">>({
    adaptive: true,
    between_tools: true,
    disabled: true,
  }),
]);

/** The SDK sends these as headers. */
type InHeaders = "betas" | "user_profile_id" | "workspace_id";

export const countSchema = only<Omit<Api.MessageCountTokensParams, InHeaders>>()({
  model: text,
  messages: z.array(message).min(1),
  system: textOrList(z.discriminatedUnion("type", [someText])).nullish(),
  tools: z.array(tool).nullish(),
  tool_choice: unchecked<Api.BetaToolChoice["type"]>({
    auto: true,
    any: true,
    tool: true,
    none: true,
  }).nullish(),
  thinking: thinking.nullish(),
  cache_control,
  billing_policy: anything,
  compaction: anything,
  context_management: anything,
  mcp_servers: anything,
  output_config: anything,
  output_format: anything,
  resumption: anything,
  speed: anything,
});

export const messagesSchema = only<Omit<Api.MessageCreateParamsBase, InHeaders>>()({
  ...countSchema.shape,
  max_tokens: z.int().min(0),
  stream: z.boolean().nullish(),
  stop_sequences: z.array(z.string()).nullish(),
  metadata: z.looseObject({}).nullish(),
  container: anything,
  diagnostics: anything,
  fallback_credit_token: anything,
  fallbacks: anything,
  inference_geo: anything,
  server_timeout_minutes: anything,
  service_tier: anything,
  thread: anything,
  // The SDK has dropped these, and older models still take them.
  temperature: anything,
  top_k: anything,
  top_p: anything,
});
