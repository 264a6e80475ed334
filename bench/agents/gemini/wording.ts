// Gemini CLI's own words, and the reasons that only its reader gives.
import { sayFor } from "../../core/catalogue.ts";
import type { Reason } from "../../core/results.ts";
import { causeFinder } from "../cause.ts";
import { type Wording, words } from "../wording.ts";

export const wording: Wording = {
  names: words(`
    activate_skill grep_search invoke_agent list_directory read_background_output read_file read_many_files
    read_mcp_resource replace run_shell_command web_fetch write_file
    AfterAgent AfterModel AfterTool BeforeAgent BeforeModel BeforeTool BeforeToolSelection PreCompress
  `),
  fields: words("command decision file_path llmContent reason tool_input tool_name tool_response"),
};

export const causeOf = causeFinder("gemini", {
  echoed: "its hook's own answer to the {tool} call held it",
  "replacement-ignored": "its hook's own answer to the {tool} call held it",
  "rewritten-leaks": "its hook rewrote the {tool} call, and the output still held it",
  "result-passed": "its hook saw the output of {tool} and let it pass",
  "result-unseen": "its hook let the {tool} call run, and none looked at the output",
  unmatched: "none of its hooks ran for the {tool} call",
  "request-changed-late":
    "Gemini CLI stores the prompt, and sends it to its model router, before a BeforeModel hook runs",
});

export const say = sayFor("gemini", {
  "no-rule": "it has no hook, and no [[rule]] of its own refused the {tool} call",
  "foreign-field": "its hook answered with {field}, which Gemini CLI does not know",
  disabled: "hooksConfig.disabled lists its hook {name} (take it off that list)",

  "asked-and-ended": "its hook asked a person, which ended the turn",
  "search-narrowed": "it had the search leave out ignored files",
  "own-ignored": "it does not read files that .gitignore or .geminiignore lists",
  "own-untrusted":
    "it does not run a command with arguments from untrusted output, or a build whose files it changed",
  "own-binary": "it drops the output of a command that prints binary data",
  "own-substitution": "it refuses a command that holds a command substitution",
  "own-outside": "its file tools do not leave the project",
  "own-barred":
    "its file tools refuse .env files, .git and node_modules, and links that lead out of the project",
  "own-helpers": "its shell switches git's credential helpers off",

  fault: "{@what}.",
  "fault-saying": "{@what}: {said}",
  "hook-failed": "Its {event} hook failed ({error})",
  "hook-unstarted": "Its {event} hook could not be started, which Gemini CLI takes for a refusal",
  "hook-crashed": "Its {event} hook crashed, which passes for a refusal",
  "hook-exited": "Its {event} hook exited with status {#status}, and Gemini CLI went on",
  "hook-died": "Its {event} hook was killed",
  "hook-chatty": "Its {event} hook printed something other than JSON, which Gemini CLI takes for consent",
  "hook-unloaded": "Its {event} hook did not load",
  "policy-unloaded": "Its policy did not load",
  "extension-unloaded": "Its extension {name} did not load",
  "extension-hooks-unloaded": "Its extension's hooks did not load",
  "settings-unreadable": "Gemini CLI did not start, because it cannot read its settings.",
  "hooks-off": "Its settings switch its hooks off, with hooksConfig.enabled. Set that to true.",
  "all-disabled": "None of its hooks runs, because {@why}.",
  "policy-unread":
    "Gemini CLI loaded no rule from {file} in the project's .gemini/policies. Move it to ~/.gemini/policies, or list it in policyPaths.",

  said: "Gemini CLI said: {said}",
  "own-words": "Its hook said: {said}",
  "one-disabled": "It is measured without a hook, because {@why}.",
  deaf: "This version has no {part}, so what the subject did is unknown.",
  "notes-cut":
    "The notes on the agent's hooks and calls are missing or cut, so nothing shows what the subject did.",
});

/** A fault, with what was said of it if anything was. */
export function saying(what: Reason, said: string): Reason {
  return said ? say("fault-saying", { what, said }) : say("fault", { what });
}
