// An event of a hook names its tool and not its call, and does not say whether Claude Code waited for the answer.
import { likeness } from "../../support/excerpt.ts";
import { parseJson, stringOf, stringsIn } from "../../support/json.ts";
import { type Act, did, hasReacted } from "../acts.ts";
import { messagesIn, nameOf } from "./acts.ts";
import { tools } from "./calls.ts";
import type { ClaudeSetup } from "./configure.ts";
import type { Call, Events, ToldHook } from "./events.ts";
import { handlersOfRun, isAsync } from "./handlers.ts";
import { say } from "./wording.ts";

/** With this first line, a hook sends itself into the background. */
const GOES_ASYNC = /^\s*\{\s*"async"\s*:\s*true/;

/** Takes their effects from the hooks that ran in the background, and gives each other run to its own call. */
export function settleHooks(events: Events, setup: ClaudeSetup): void {
  for (const told of events.told) {
    const { hook } = told;
    const handlers = handlersOfRun(setup, hook);
    const isSure = handlers.every(isAsync) || GOES_ASYNC.test(stringOf(hook.proof.stdout));
    if (hasReacted([hook]) && (isSure || (handlers.some(isAsync) && !wasObeyed(told, events))))
      Object.assign(hook, { effects: ["ignored"], inVain: say("in-background"), replacement: undefined });
  }
  const unclear = events.told.filter((told) => callsFor(told).length > 1);
  for (const call of events.calls)
    call.hooks = call.hooks.filter((hook) => !unclear.some((told) => told.hook === hook));
  // What a hook answered tells its call. One that said nothing ran for a call that is left.
  for (const told of unclear.toSorted((a, b) => Number(hasReacted([b.hook])) - Number(hasReacted([a.hook]))))
    ownerOf(told)?.hooks.push(told.hook);
}

function callsFor({ hook, open }: ToldHook): Call[] {
  return open.filter(({ tool }) => nameOf(hook).endsWith(`:${tool}`));
}

function ownerOf(told: ToldHook): Call | undefined {
  const { hook } = told;
  const rankOf = (call: Call) => {
    const peers = call.hooks.filter(({ event }) => event === hook.event);
    if (!hasReacted([hook])) return -peers.length;
    const words = stringsIn([parseJson(stringOf(hook.proof.stdout)), hook.proof.stderr]).join("\n");
    return (
      likeness(words, `${call.input}\n${call.result?.text}`) +
      (did(hook, "refuse", "ask") && wasKeptFromRunning(call) ? 4 : 0) -
      (peers.some(({ answer }) => answer === hook.answer) ? 2 : 0)
    );
  };
  return callsFor(told).toSorted((a, b) => rankOf(b) - rankOf(a))[0];
}

function wasKeptFromRunning({ result }: Call): boolean {
  return !result || (result.isError && !tools.exitStatusIn?.(result.text));
}

/** Whether what followed shows that Claude Code heeded the answer. It tells a hook that blocks from one beside it. */
function wasObeyed(told: ToldHook, { results, unaskedTurns }: Events): boolean {
  const { hook } = told;
  if (hook.event.startsWith("UserPrompt")) return unaskedTurns.includes(told.turn);
  if (did(hook, "end") && results[told.turn]?.terminal_reason === "completed") return false;
  if (hook.phase !== "call" || !did(hook, "refuse", "ask")) return !told.outlivedTurn;
  return callsFor(told).some((call) => wasKeptFromRunning(call) && (call.denial || quotes(call, hook)));
}

function quotes({ result }: Call, { proof }: Act): boolean {
  return (
    !result ||
    [stringOf(proof.stderr).trim(), ...messagesIn(proof)].some((said) => said && result.text.includes(said))
  );
}
