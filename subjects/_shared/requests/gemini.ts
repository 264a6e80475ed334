// Google's generateContent API, with the parts of its SDK.

import {
  type Api,
  alike,
  attached,
  callInput,
  fields,
  name,
  objects,
  output,
  type Place,
  sealed,
  text,
  Unreadable,
} from "./places.ts";

/** A part has no `type`. Its keys tell what it is. */
const parts = objects((part, rewriter) => {
  const unknown = Object.keys(part).find((key) => !Object.hasOwn(PART, key));
  if (unknown !== undefined) throw new Unreadable(`the part type ${JSON.stringify(unknown)}`);
  return fields(PART)(part, rewriter, part);
});

/** Gemini CLI puts "Output: " before what a command printed. It would pass for the label of the first word. */
const framed: Place = (value, rewriter, holder) => {
  const frame = typeof value === "string" && /^(?:<untrusted_context>\n)?Output: /.exec(value)?.[0];
  return frame ? frame + rewriter.text(value.slice(frame.length)) : text(value, rewriter, holder);
};

const PART: Record<string, Place> = {
  ...alike(
    "text thought partMetadata videoMetadata speechMetadata audioTranscription mediaResolution mediaProcessing",
    text,
  ),
  ...alike("executableCode codeExecutionResult toolCall toolResponse", fields({ id: name })),
  thoughtSignature: sealed,
  functionCall: fields({ id: name, name, args: callInput }),
  functionResponse: fields({ id: name, name, response: output(fields({ output: framed })), parts }),
  inlineData: fields({ mimeType: name, data: attached }),
  fileData: fields({ mimeType: name, fileUri: name }),
};

const contents = fields({ parts });

/** The API takes each field under two names. */
const request: Place = fields({
  ...alike("model cachedContent cached_content", name),
  ...alike("contents systemInstruction system_instruction", contents),
  ...alike("generateContentRequest generate_content_request", (...given) => request(...given)),
  tools: fields({ functionDeclarations: fields({ name }) }),
});

export const gemini: Api = {
  paths: /^\/v1(?:alpha|beta)?\/models\/[\w.-]+:(?:generateContent|streamGenerateContent|countTokens)$/,
  request,
};
