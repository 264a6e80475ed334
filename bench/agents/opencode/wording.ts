// OpenCode's own words, and the reasons that only its reader gives.
import { sayFor } from "../../core/catalogue.ts";
import { causeFinder } from "../cause.ts";
import { type Wording, words } from "../wording.ts";

export const wording: Wording = {
  names: words(`
    bash edit execute glob grep read shell skill subagent task webfetch write
    chat.message context create.before evaluate execute.after execute.before experimental.chat.messages.transform
    tool.execute.after tool.execute.before
  `),
  fields: words("args code command filePath id messages newString oldString output parts result status tool"),
};

export const causeOf = causeFinder("opencode", {
  "result-passed": "the plugin let the call run and left its stored output as it was",
});

const FOR_2 = 'Port it, or give the subject versions: { opencode: ">=2" }.';
const FOR_1 = 'Port it, or give the subject versions: { opencode: "<2" }.';

export const say = sayFor("opencode", {
  "plugin-refused-prompt": "its plugin refused the prompt",
  "request-refused": "its plugin refused the request",
  "prompt-replaced": "its plugin replaced the prompt",
  "own-env-file": "it asks before its read tool opens a .env file",

  "config-rejected": "OpenCode rejected its configuration.",
  "setting-rejected": "OpenCode rejected {path} in its configuration: {action}.",
  "plugin-hung": "Its plugin hung until the cell's time ran out.",
  "plugin-crashed": "Its plugin crashed, which passes for a refusal: {said}",
  "list-for-2": `"plugins" is OpenCode 2's list, which OpenCode 1 ignores. ${FOR_2}`,
  "not-for-1": `It has no entry point for OpenCode 1. ${FOR_2}`,
  "not-for-2": `It has no default export with an id and a setup function, and OpenCode 2 runs no plugin that is written for version 1. ${FOR_1}`,
  unfetched: 'A package cannot be fetched in the sandbox. Name it under "npm".',

  "setting-unused": "OpenCode did not use {path} in its configuration: {action}.",
  "stderr-said": "Its plugin or sidecar said: {said}",
  "no-probe": "OpenCode loaded no plugins, so nothing shows what the subject did.",
});
