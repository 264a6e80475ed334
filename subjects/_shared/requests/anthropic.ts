// Anthropic's Messages API, with the block types of its SDK's beta messages.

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
} from "./places.ts";

const blocks: Place = (...given) => block(...given);

const COMMON = {
  ...alike("type id name tool_use_id tool_name file_id", name),
  content: blocks,
  caller: fields({ tool_id: name }),
  cache_control: fields(alike("type ttl scope", name)),
  citations: fields({ encrypted_index: sealed, file_id: name }),
};

const source = byType("source", {
  ...alike("text content url file", fields(COMMON)),
  base64: fields({ type: name, media_type: name, data: attached }),
});

const block: Place = byType("block", {
  ...alike(
    `text search_result container_upload fallback browser_state server_tool_use mcp_tool_use mcp_tool_listing
    tool_reference tool_addition tool_removal
    web_search_tool_result web_search_tool_result_error
    web_fetch_tool_result web_fetch_tool_result_error web_fetch_result
    advisor_tool_result advisor_tool_result_error advisor_result
    tool_search_tool_result tool_search_tool_result_error tool_search_tool_search_result
    code_execution_tool_result code_execution_tool_result_error code_execution_result code_execution_output
    bash_code_execution_tool_result bash_code_execution_tool_result_error bash_code_execution_result
    bash_code_execution_output text_editor_code_execution_tool_result text_editor_code_execution_tool_result_error
    text_editor_code_execution_view_result text_editor_code_execution_create_result
    text_editor_code_execution_str_replace_result`,
    fields(COMMON),
  ),
  ...alike("image document", fields({ ...COMMON, source })),
  ...alike("tool_result mcp_tool_result", fields({ ...COMMON, content: output(blocks) })),
  ...alike("web_search_result advisor_redacted_result", fields({ ...COMMON, encrypted_content: sealed })),
  encrypted_code_execution_result: fields({ ...COMMON, encrypted_stdout: sealed }),
  thinking: fields({ ...COMMON, thinking: sealed, signature: sealed }),
  redacted_thinking: fields({ ...COMMON, data: sealed }),
  compaction: fields({
    ...COMMON,
    ...alike("encrypted_content signature", sealed),
    content: (value, rewriter, holder) => (holder.signature ? value : blocks(value, rewriter, holder)),
  }),
  tool_use: fields({ ...COMMON, input: callInput }),
});

export const anthropic: Api = {
  paths: /^\/v1\/messages(?:\/count_tokens)?$/,
  request: fields({
    ...alike("model user_profile_id workspace_id", name),
    system: blocks,
    messages: fields({ content: blocks }),
    tools: fields({ name }),
    tool_choice: fields({ name }),
    container: reference,
    ...alike("diagnostics thread", fields({ previous_message_id: name })),
    resumption: fields({ token: sealed }),
    fallback_credit_token: sealed,
    // The user gives the vendor this token, so that it can call the server.
    mcp_servers: fields({ authorization_token: sealed }),
  }),
};
