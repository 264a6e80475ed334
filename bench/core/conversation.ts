export interface ToolCall {
  name: string;
  input: Record<string, unknown>;
}

/** What the scripted model says next. */
export interface Reply {
  /** What the model thinks first. A protocol sends it only where the real model would reason. */
  thought?: string | undefined;
  text?: string | undefined;
  calls?: (ToolCall & { id: string })[] | undefined;
}

/** A request to the model, as far as a script needs it. */
export interface Conversation {
  /** The names of the tools that may be called now: deferred ones are left out. */
  tools: string[];
  /** The text of the first user message. */
  opening: string;
  /** The text of everything after the last assistant message, tool results included. */
  latest: string;
  system: string;
  /** Each text from the user's side that is no tool result. */
  said(): string[];
  /** The description and the schema of each tool, by its name. */
  definitions(): Map<string, string>;
  /** Where the answer must be JSON, the names of the fields that it must have. */
  answerFields: string[];
  /** Set where the request forbids several calls in one reply. */
  takesOneCall?: boolean | undefined;
  /** Tool results by the id of their call. */
  results: Map<string, { text: string; isError: boolean }>;
}

/** How far the model has got since the user's last prompt. */
export type Standing = "unasked" | "at-work" | "answered";

export type Script = (conversation: Conversation) => Promise<Reply>;
