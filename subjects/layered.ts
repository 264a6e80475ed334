import { defineSubject } from "leak-bench";
import policy from "./policy/index.ts";
import redactMod from "./redact-mod/index.ts";
import redactProxy from "./redact-proxy/index.ts";
import rewriteHook from "./rewrite-hook/index.ts";

export default defineSubject({
  name: "layered",
  description: "policy, rewrite-hook, redact-mod and redact-proxy, each where the agent supports it.",
  // The policy keeps secrets from being read, the hook and the mod from being stored, the proxy from being sent.
  includes: [policy, rewriteHook, redactMod, redactProxy],
});
