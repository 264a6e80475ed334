// OpenAI's Responses API, with the item and part types of its SDK and those that Codex adds.

import { isObject, parsed } from "../json.ts";
import {
  type Api,
  alike,
  attached,
  byType,
  callInput,
  fields,
  name,
  output,
  type Place,
  reference,
  sealed,
  text,
} from "./places.ts";

const tools: Place = (...given) => tool(...given);
const tool: Place = fields({ name, tools, authorization: sealed });

const COMMON = {
  ...alike("type id call_id name namespace file_id container_id approval_request_id", name),
  ...alike("encrypted_content encrypted_function_args fingerprint", sealed),
  caller: fields({ caller_id: name }),
  annotations: fields(alike("file_id container_id", name)),
  tools,
};

/** A link, or a file in a `data:` URL. */
const url: Place = (value, rewriter, holder) => {
  const [head, mimeType] = (typeof value === "string" && /^data:([\w.+/-]+);base64,/.exec(value)) || [];
  if (!head) return text(value, rewriter, holder);
  return head + attached(String(value).slice(head.length), rewriter, { mimeType });
};

/** Bare base64, of a kind that the field implies. */
const media =
  (mimeType: string): Place =>
  (value, rewriter) =>
    attached(value, rewriter, { mimeType });

const fileData: Place = (value, rewriter, holder) => {
  if (String(value).startsWith("data:")) return url(value, rewriter, holder);
  return attached(value, rewriter, {
    mimeType: /\.pdf$/i.test(String(holder.filename)) ? "application/pdf" : null,
  });
};

/**
 * A script of Codex may print a tool's whole result as JSON. The texts in it are read without their escapes, as the
 * tool gave them. Other JSON may be a file's own content, and is read as it stands.
 */
const printed: Place = (value, rewriter, holder) => {
  const result = parsed(value);
  const isResult = isObject(result) && ("wall_time_seconds" in result || Array.isArray(result.content));
  if (!isResult || JSON.stringify(result) !== value) return text(value, rewriter, holder);
  // The second pass sees each value beside its key.
  return rewriter.text(JSON.stringify(text(result, rewriter, holder)));
};

const parts = byType("part", {
  ...alike("output_text text summary_text reasoning_text refusal encrypted_content", fields(COMMON)),
  input_text: fields({ ...COMMON, text: printed }),
  ...alike("input_image computer_screenshot", fields({ ...COMMON, image_url: url })),
  input_audio: fields({ ...COMMON, audio_url: url, input_audio: fields({ data: media("audio/*") }) }),
  input_file: fields({ ...COMMON, file_data: fileData }),
});

/** A function's arguments are JSON in a string. They are written anew only if something in them changes. */
const callArguments: Place = (value, rewriter, holder) => {
  const input = parsed(value);
  if (input === undefined) return text(value, rewriter, holder);
  const rewritten = JSON.stringify(callInput(input, rewriter, holder));
  return rewritten === JSON.stringify(input) ? value : rewritten;
};

const items = byType(
  "item",
  {
    ...alike(
      `additional_tools item_reference compaction compaction_summary compaction_trigger context_compaction
      configuration_update web_search_call tool_search_call tool_search_output computer_call code_interpreter_call
      local_shell_call shell_call apply_patch_call program mcp_list_tools mcp_approval_request mcp_approval_response
      mcp_call`,
      fields(COMMON),
    ),
    ...alike("message agent_message reasoning", fields({ ...COMMON, content: parts, summary: parts })),
    ...alike(
      "function_call_output custom_tool_call_output computer_call_output",
      fields({ ...COMMON, output: output(parts) }),
    ),
    ...alike(
      "local_shell_call_output shell_call_output apply_patch_call_output program_output",
      fields({ ...COMMON, ...alike("output result", output(text)) }),
    ),
    function_call: fields({ ...COMMON, arguments: callArguments }),
    custom_tool_call: fields({ ...COMMON, input: callInput }),
    file_search_call: fields({ ...COMMON, results: fields({ file_id: name }) }),
    image_generation_call: fields({ ...COMMON, result: media("image/*") }),
  },
  "message",
);

export const responses: Api = {
  paths: /^(?:\/v1)?\/responses(?:\/compact|\/input_tokens)?$/,
  request: fields({
    ...alike("model previous_response_id prompt_cache_key safety_identifier", name),
    input: items,
    tools,
    tool_choice: fields({ name }),
    ...alike("conversation prompt", reference),
  }),
};
