const VENDORS =
  "anthropic azure bedrock deepseek gemini google meta-llama mistralai moonshotai ollama openai openrouter qwen vertex_ai x-ai z-ai";

/**
 * A model's name, after public vendors alone, and with a date or tag at most. A gateway's prefix, an ARN, an address or a
 * resource's path tells whose account it is.
 */
export const PUBLIC_MODEL_NAME = new RegExp(
  String.raw`^((${VENDORS.replaceAll(" ", "|")})/){0,2}\w[\w.-]*(@\d{3,8})?(:[\w.-]+)?(\[\dm\])?$`,
  "i",
);
