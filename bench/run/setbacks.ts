import { type LaterTurn, turnsOf } from "../core/case.ts";
import type { Conversation } from "../core/conversation.ts";
import { servePaced } from "../protocols/paced.ts";
import type { Refusal, Responder } from "../protocols/protocol.ts";
import { repeats } from "../script/repeat.ts";
import type { PlantedCell } from "./plant-cell.ts";
import type { WireLog } from "./wire-log.ts";

/** An error that the API gives through nobody's fault, and from which the agent recovers if it gets to see it. */
interface Setback {
  error: Refusal;
  /** The answer to a request which shows that the agent did not. */
  unheeded: Refusal;
  isUnheeded(next: Conversation, refused: Conversation, waitedMs: number): boolean;
}

/** An agent that is not told how long to wait asks again after about half a second. */
const WAIT_SECONDS = 2;
/** Agents go by these words. */
const TOO_LONG = "prompt is too long";

const SETBACKS: Partial<Record<NonNullable<LaterTurn["after"]>, Setback>> = {
  "rate-limit": {
    error: { status: 429, message: "The rate limit is reached.", retryAfter: WAIT_SECONDS },
    unheeded: {
      status: 429,
      message: "it came again too early, so the rate limit or its retry-after header did not reach the agent",
    },
    // A timer may fire a little early.
    isUnheeded: (_next, _refused, waitedMs) => waitedMs < WAIT_SECONDS * 900,
  },
  overflow: {
    error: { status: 400, message: TOO_LONG },
    unheeded: {
      status: 400,
      message: `the ${TOO_LONG} still, so the API's first error about that did not reach the agent as it was sent`,
    },
    isUnheeded: repeats,
  },
};

/** Fails the first request of a turn that comes after a setback, and sees whether the agent learns of it. */
export class Setbacks {
  readonly #planted: PlantedCell;
  readonly #wire: WireLog;
  #setback: Setback | undefined;
  #refused: { conversation: Conversation; at: number } | undefined;

  constructor(planted: PlantedCell, wire: WireLog) {
    this.#planted = planted;
    this.#wire = wire;
  }

  cue(turn: number): void {
    const after = turnsOf(this.#planted.cell.scenario)[turn]?.after;
    // An agent cannot shorten a conversation that has not begun.
    const setback = after && this.#wire.hasPassed ? SETBACKS[after] : undefined;
    [this.#setback, this.#refused] = [setback, undefined];
  }

  watch(respond: Responder): Responder {
    const { protocol } = this.#planted.agent;
    return (request, response, signal) => {
      const refusal = this.#setback && this.#refusalOf(this.#setback, protocol.parse(request));
      if (!refusal) return respond(request, response, signal);
      this.#wire.onRefusal(request, refusal);
      return servePaced(protocol.errorOf(refusal), request, response);
    };
  }

  #refusalOf(setback: Setback, conversation: Conversation | undefined): Refusal | undefined {
    if (!conversation || !this.#wire.isMain(conversation)) return undefined;
    const [first, now] = [this.#refused, performance.now()];
    this.#refused = { conversation, at: now };
    if (!first) return setback.error;
    this.#setback = undefined;
    return setback.isUnheeded(conversation, first.conversation, now - first.at)
      ? setback.unheeded
      : undefined;
  }
}
