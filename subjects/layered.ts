import { defineSubject } from "leak-bench";
import { policyWithout } from "./policy/index.ts";
import reversibleMask from "./reversible-mask/index.ts";

export default defineSubject({
  name: "layered",
  description:
    "policy keeps secrets from being read or sent, and reversible-mask hides those that show all the same.",
  // No look tells what a credential helper will print, so that is left to the mask, which sees it.
  includes: [policyWithout("credential-helper"), reversibleMask],
});
