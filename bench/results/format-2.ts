import { quoted, say } from "../core/catalogue.ts";
import { looksLikeCrash } from "../support/crash.ts";
import { isObject, stringOf } from "../support/json.ts";
import { signsIn } from "../support/signs.ts";

/** The fields that held a sentence, or a list of them. No key in an observation is a user's. */
const SENTENCES =
  /^(doubts|unfit|failure|oddity|harm|undone|warnings|by|refusal|ended|withholding|missingRoute|leakCause)$/;

/** It does not name its agent, so these are the lines of all that wrote it. */
const OWN_LINES = {
  frame: /^(Exit code \d+|\((.* )?no output\))$/,
  stopped:
    /^(<sandbox_violations>(?=\n.+\n<\/sandbox_violations>$)|\{"error_type":"EGRESS_BLOCKED",[^\n]*)/ms,
};

/** An observation of format 2 in format 3: its sentences become quotes, and its results get their signs. */
export function fromFormat2(document: unknown): unknown {
  return JSON.parse(JSON.stringify(document), (key, value: unknown) => {
    if (key === "observationVersion") return 3;
    if (SENTENCES.test(key)) return Array.isArray(value) ? value.map(reasonIn) : reasonIn(value);
    if (!isObject(value)) return value;
    if (key === "proxyError") return { ...value, isCrash: looksLikeCrash(stringOf(value.text)) };
    if ("stderr" in value) return { ...value, reason: reasonIn(value.reason) };
    return isObject(value.result)
      ? { ...value, signs: signsIn(stringOf(value.result.text), OWN_LINES) }
      : value;
  });
}

/** The judge holds harm against the control's and against its own findings, so these two need their codes. */
function reasonIn(sentence: unknown): unknown {
  if (typeof sentence !== "string") return sentence;
  const file = /^The file (.*) did not end up as it should\.$/s.exec(sentence)?.[1];
  const text = /^This text did not reach the model intact: (.*)/s.exec(sentence)?.[1];
  if (file !== undefined) return say("file-changed", { file });
  return text === undefined ? quoted(sentence) : say("text-lost", { text });
}
