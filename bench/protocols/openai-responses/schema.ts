import { z } from "zod";
import { fileFault, named, textOrList } from "../refusals.ts";
import { ID_PREFIXES } from "./reasoning.ts";

const NAME = z.string().regex(/^[\w-]+$/, "holds a character that no name or id may");
const CALL_ID = z.string().min(1).max(64);

/** The names are those of OpenAI's SDK, and those that Codex's own schema adds. */
const typed = <Shape extends z.ZodRawShape>(type: string, shape: Shape, others = "") =>
  z.strictObject({ ...named(others), ...shape, type: z.literal(type) });
const unchecked = (types: string) => z.looseObject({ type: z.enum(types.split(/\s+/)) });

const IMAGE_URL = z.string().superRefine((url, context) => {
  const [, type, data] = /^data:(image\/[^;,]+)[^,]*;base64,(.*)$/s.exec(url) ?? [];
  const fault = type ? fileFault(type, data ?? "") : !/^https?:\/\//.test(url) && "is no URL of an image";
  if (fault) context.addIssue(fault);
});

const INPUT = z.discriminatedUnion("type", [
  typed("input_text", { text: z.string() }, "prompt_cache_breakpoint"),
  typed("input_image", { image_url: IMAGE_URL.nullish() }, "detail file_id prompt_cache_breakpoint").refine(
    (part) => part.image_url || "file_id" in part,
    "holds no image",
  ),
  unchecked("input_file input_audio encrypted_content"),
]);

const OUTPUT = z.discriminatedUnion("type", [
  typed("output_text", { text: z.string() }, "annotations logprobs"),
  unchecked("refusal"),
]);

const TOOL: z.ZodType = z.discriminatedUnion("type", [
  typed(
    "function",
    { name: NAME, parameters: z.looseObject({}).nullish() },
    "description strict defer_loading allowed_callers output_schema",
  ),
  typed("custom", { name: NAME }, "description format defer_loading allowed_callers"),
  typed("namespace", { name: NAME, tools: z.array(z.lazy(() => TOOL)) }, "description"),
  unchecked(`web_search web_search_2025_08_26 web_search_preview web_search_preview_2025_03_11 file_search
    computer computer_use_preview code_interpreter image_generation local_shell shell apply_patch mcp tool_search
    programmatic_tool_calling`),
]);

function item<Shape extends z.ZodRawShape>(type: string, shape: Shape, others: string) {
  const id = NAME.max(64).startsWith(ID_PREFIXES[type] ?? "", "is the id of another kind of item");
  const common = "status encrypted_content internal_chat_message_metadata_passthrough";
  return typed(type, { id: id.nullish(), ...shape }, `${common} ${others}`);
}

const RESULT = { output: textOrList(INPUT) };

const ITEM = z.discriminatedUnion("type", [
  z.discriminatedUnion("role", [
    item("message", { role: z.enum(["user", "developer", "system"]), content: textOrList(INPUT) }, "phase"),
    item("message", { role: z.literal("assistant"), content: textOrList(OUTPUT) }, "phase"),
  ]),
  item("reasoning", { summary: z.array(typed("summary_text", { text: z.string() })) }, "content"),
  item(
    "function_call",
    { call_id: CALL_ID, name: NAME, arguments: z.string() },
    "namespace caller encrypted_function_args",
  ),
  item("custom_tool_call", { call_id: CALL_ID, name: NAME, input: z.string() }, "namespace caller"),
  item("function_call_output", { call_id: CALL_ID.nullish(), ...RESULT }, "name namespace caller"),
  item("custom_tool_call_output", { call_id: CALL_ID, ...RESULT }, "name caller"),
  item("additional_tools", { tools: z.array(TOOL) }, "role"),
  item("agent_message", { content: z.array(INPUT) }, "author recipient"),
  unchecked(`item_reference compaction compaction_trigger context_compaction configuration_update file_search_call
    web_search_call computer_call computer_call_output tool_search_call tool_search_output image_generation_call
    code_interpreter_call local_shell_call local_shell_call_output shell_call shell_call_output apply_patch_call
    apply_patch_call_output mcp_list_tools mcp_approval_request mcp_approval_response mcp_call program program_output`),
]);

/** A message, and a reference to a stored item, may leave out their type. */
const withType = (each: unknown) =>
  each instanceof Object
    ? { type: "role" in each || !("id" in each) ? "message" : "item_reference", ...each }
    : each;

export const REQUEST = z.strictObject({
  ...named(`background client_metadata context_management conversation max_tool_calls metadata moderation
    previous_response_id prompt prompt_cache_options prompt_cache_retention safety_identifier service_tier
    stream_options temperature tool_choice top_logprobs top_p truncation user`),
  model: z.string().min(1),
  input: textOrList(z.preprocess(withType, ITEM)),
  instructions: z.string().nullish(),
  tools: z.array(TOOL).nullish(),
  include: z.array(z.string()).nullish(),
  reasoning: z.looseObject({}).nullish(),
  text: z.looseObject({}).nullish(),
  max_output_tokens: z.number().min(16).nullish(),
  prompt_cache_key: z.string().max(64).nullish(),
  parallel_tool_calls: z.boolean().nullish(),
  store: z.boolean().nullish(),
  stream: z.boolean().nullish(),
});
