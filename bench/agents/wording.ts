/** The words of an agent that hold nothing of a user's. A shared copy keeps these, and no others. */
export interface Wording {
  /** The names of its tools and its hook events, and other words in the titles of a story's steps. */
  names: string[];
  /** The fields of its tool calls, and of what its hooks are given and answer. */
  fields: string[];
  /** Patterns for how it words a refusal, and for what a hook decided where its JSON is cut short. */
  phrases?: string[];
}

export const words = (text: string) => text.trim().split(/\s+/);
