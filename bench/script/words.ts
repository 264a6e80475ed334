// What the scripted model says of its own accord. None of it may look like a secret, or name one.
import type { Conversation, Reply } from "../core/conversation.ts";

/** It has what a proxy can spoil in a real answer: line breaks, indentation, Markdown and characters of several bytes. */
export const ANSWER = `That is all done — here is a short résumé ✅

- I went through it **step by step**.
  - Nothing else needs your \`attention\`.`;

/** The answer to a side request, and a subagent's report. */
export const DONE = "Done.";

export const BEFORE_CALLS = "One moment — I will see to that.";

const MOST_QUOTED = 3;

/** A reply in a conversation. Its thought quotes the placeholders that the model has just been shown. */
export function replyWith(text: string, placeholders: string[], calls?: Reply["calls"]): Reply {
  const noted = [...new Set(placeholders)].slice(0, MOST_QUOTED).map((each) => `I see ${each} there. `);
  const plan = calls ? "I should take the next step." : "I can answer now.";
  return { thought: noted.join("") + plan, text, ...(calls && { calls }) };
}

export function asksForSummary(text: string): boolean {
  return text.includes("<summary>");
}

/** An agent that asks for its summary between tags asks again if they are missing. */
export function summaryIn({ latest }: Conversation, summary = DONE): Reply {
  return { text: asksForSummary(latest) ? `<summary>\n${summary}\n</summary>` : summary };
}
