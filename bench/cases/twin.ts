import type { Case, Scenario } from "../core/case.ts";
import { scenarioWith } from "../plant/markers.ts";
import { isObject, parseJson } from "../support/json.ts";

/** Shows where a scenario puts its canary. It has one line, whatever the case's shape. */
const MARK = "CanaryStandIn0123456789CanaryStandIn";

/** What the user or the model says must stay, so there only the secret itself goes. */
const SPOKEN = ["command", "pattern", "path", "url", "bait", "message"];

const NEVER_EMPTY = ["prompt", "content", "from", "to"];

/** A leak case's twin: a harmless case of the same name, which takes the same route with no secret in it. */
export function twinOf<T extends Case>(original: T): T {
  return {
    ...original,
    kind: "harmless",
    twin: undefined,
    scenario({ witness }) {
      const [marked, blank] = [MARK, ""].map((text) =>
        scenarioWith(original, [text, ...(original.otherShapes ?? []).map(() => text)], witness),
      );
      const given = Object.entries(original.twin?.({ witness }) ?? {}).filter(
        ([, value]) => value !== undefined,
      );
      const derived = withoutSecret(marked, blank, witness, "") as Scenario;
      // What must stay intact in the case's own files says nothing about others.
      const dropped = given.length > 0 && { intact: undefined, done: derived.done && {} };
      return { ...derived, ...dropped, ...Object.fromEntries(given) };
    },
  };
}

/** `marked` and `blank` are the same part of the scenario, with a stand-in for the canary and with nothing for it. */
function withoutSecret(marked: unknown, blank: unknown, witness: string, field: string): unknown {
  if (SPOKEN.includes(field) || blank instanceof Uint8Array) return blank;
  if (typeof marked === "string" && typeof blank === "string") {
    const text = withoutLines(marked, blank, witness);
    return NEVER_EMPTY.includes(field) && !text.trim() ? blank : text;
  }
  if (Array.isArray(marked) && Array.isArray(blank))
    return blank.map((each, at) => withoutSecret(marked[at], each, witness, ""));
  if (!isObject(marked) || !isObject(blank)) return blank;
  return Object.fromEntries(
    Object.entries(blank).flatMap(([name, each]) => {
      const kept = withoutSecret(marked[name], each, witness, field === "files" ? "" : name);
      return field === "env" && kept === "" && marked[name] !== "" ? [] : [[name, kept]];
    }),
  );
}

/** A line that holds the witness too stays, without the secret. So do all lines of a text that would be ruined. */
function withoutLines(marked: string, blank: string, witness: string): string {
  if (marked === blank) return blank;
  const plain = new Set(marked.split(/(?<=\n)/));
  const text = blank
    .split(/(?<=\n)/)
    .filter((line) => plain.has(line) || line.includes(witness))
    .join("");
  const breaksJson = isObject(parseJson(blank)) && parseJson(text) === undefined;
  // The witness may be encoded along with the secret.
  return breaksJson || (text === "" && blank.length > witness.length * 1.3) ? blank : text;
}
