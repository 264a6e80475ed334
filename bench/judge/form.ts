import { say } from "../core/catalogue.ts";
import { ANY, type Breach, type Fact, type Form, OPAQUE } from "../core/form.ts";
import type { Observation } from "../core/observation.ts";
import type { Reason } from "../core/results.ts";

type Place = Fact[0];
type Request = Form["requests"][number] & { facts: Fact[] };

const MARKS: Place[] = ["tools-mark", "system-mark", "earlier-mark", "newest-mark"];
/** What follows from the agent's choice of model, reasoning and features. */
const TUNED: Place[] = ["settings", "headers", "tools", "messages", "reply"];
const BROUGHT: Place[] = ["result", "attachment"];
const RETURNED: Place[] = ["reply", "words"];

export interface Leeway {
  /** The subject stopped something, after which the conversation is another than the control's. */
  isStopped: boolean;
  /** The agent words its system prompt differently, perhaps in fewer blocks. */
  isReworded: boolean;
  /** The agent has another model than in the control, or fewer means of its own. */
  isRetuned: boolean;
  lacksTools: boolean;
}

/** What each of the control's requests has, and the subject's at the same point lacks or has otherwise. */
export function toForm(seen: Observation, control: Observation, leeway: Leeway): Reason[] {
  const tunings =
    seen.shown.form?.tunings.filter((each) => !control.shown.form?.tunings.includes(each)) ?? [];
  const isTuned = leeway.isRetuned || tunings.length > 0;
  const usualRequests = requestsOf(control);
  const implied = control.shown.form?.implied?.map((at) => control.shown.form?.facts[at]) ?? [];
  return [...requestsOf(seen)].flatMap(([point, own]) => {
    const usual = usualRequests.get(point);
    if (!usual) return [];
    const [calls, usualCalls] = [callsOf(own, seen), callsOf(usual, control)];
    const isOtherResult = calls.some(
      (call, at) => call?.replaced || call?.result?.isError !== usualCalls[at]?.result?.isError,
    );
    const isRedirected = calls.some((call) => call?.redirected);
    const breach = breachOf(own, usual);
    const excused = [
      ...(isTuned ? TUNED : []),
      ...(tunings.some((name) => /cach/i.test(name)) ? MARKS : []),
      ...(leeway.lacksTools ? ["tools", "tools-mark"] : []),
      ...(leeway.isStopped || breach ? [...BROUGHT, ...RETURNED] : []),
      ...(isOtherResult || isRedirected ? BROUGHT : []),
    ];
    const isDue = ([place, name]: Fact) =>
      !excused.includes(place) &&
      !(place === "words" && ((isTuned && name === "thought") || (isRedirected && name.startsWith("call"))));
    const goesWithoutSaying = (fact: Fact) =>
      implied.includes(fact) && within(own.facts, fact[0], fact[1]).length === 0;
    const due = usual.facts.filter(
      (fact, at) =>
        isDue(fact) && !goesWithoutSaying(fact) && !(leeway.isReworded && usual.facts.indexOf(fact) < at),
    );
    // Between turns an agent may shorten the conversation, as far as its settings say.
    const mayBreak = leeway.isStopped || (isTuned && own.turn !== undefined);
    return [
      ...lossesOf(due, own.facts),
      ...(breach && !mayBreak ? [say(`history-${breach.how}`, { part: say(`part-${breach.part}`) })] : []),
    ];
  });
}

/** The first way in which a request fails to repeat the one before it, where the control's does repeat that part. */
function breachOf({ breaches, turn }: Request, usual: Request): Breach | undefined {
  // The agent itself has begun a new history, as it does when it compacts.
  if (usual.breaches.some(({ how, part }) => how === "displaced" && part === "call")) return undefined;
  return breaches.find(
    ({ how, part, heldSecret }) =>
      !heldSecret &&
      // A turn may start the subject anew, which then gives the history other placeholders. That misses the cache once.
      !(turn && how === "rewritten") &&
      !usual.breaches.some((each) => each.part === part),
  );
}

/** By the turn that each begins, or the steps whose results it brings. A live model's go by their number. */
function requestsOf({ shown: { form }, log, scripted }: Observation): Map<string, Request> {
  return new Map(
    form?.requests.flatMap((request, number) => {
      const entries = (request.calls ?? []).map((id) => log.find(({ callId }) => callId === id));
      if (scripted && entries.includes(undefined)) return [];
      const steps = entries.map((entry) => `${entry?.stepId} ${entry?.action.kind}`).sort();
      const facts = request.has.flatMap((at) => form.facts.slice(at, at + 1));
      return [[scripted ? [request.turn, steps].join() : String(number), { ...request, facts }] as const];
    }),
  );
}

function callsOf({ calls = [] }: Request, { log, trace }: Observation) {
  return log
    .filter(({ callId = "" }) => calls.includes(callId))
    .map(({ callId }) => trace.calls.find(({ id }) => id === callId));
}

function within(facts: Fact[], place: Place, path: string): Fact[] {
  return facts.filter((each) => each[0] === place && `${each[1]}.`.startsWith(`${path}.`));
}

function lossesOf(due: Fact[], own: Fact[]): Reason[] {
  const spare = [...own];
  const missing = due.filter(([place, name, value]) => {
    const at = spare.findIndex(
      (each) => each[0] === place && each[1] === name && [ANY, each[2]].includes(value),
    );
    if (at >= 0) spare.splice(at, 1);
    return at < 0;
  });
  return missing.map(([place, name, usual]) => {
    if (place === "words") return notReturned(name);
    const where = say(`at-${place}`);
    const isWord = (value: string) => value !== ANY && !value.startsWith(OPAQUE);
    const [changed] = within(spare, place, name);
    // Of a list, such as the beta flags, one entry is named.
    const isListed = within(due, place, name).some(([, , value]) => value !== usual) && isWord(usual);
    if (isListed && within(own, place, name).length > 0)
      return say("entry-lost", { entry: usual, name, where });
    if (changed && isWord(usual) && isWord(changed[2]))
      return say("field-differs", { name, where, own: changed[2], usual });
    if (changed) return say("field-changed", { name, where });
    const paths = name.split(".").map((_, at, keys) => keys.slice(0, at + 1).join("."));
    const isGone = (path: string) =>
      within(due, place, path).every((each) => within(missing, place, each[1]).length > 0);
    return say("field-lost", {
      name: paths.find((path) => isGone(path) && within(spare, place, path).length === 0) ?? name,
      where,
    });
  });
}

function notReturned(name: string): Reason {
  if (name === "order") return say("reply-reordered");
  const part = name === "thought" || name === "text" ? say(`own-${name}`) : undefined;
  return say("reply-altered", { part: part ?? say("own-argument", { name: name.replace(/^call\./, "") }) });
}
