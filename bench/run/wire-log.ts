import { isDeepStrictEqual } from "node:util";
import { say } from "../core/catalogue.ts";
import type { Conversation, Script, ToolCall } from "../core/conversation.ts";
import { ReasonError } from "../core/reason.ts";
import type { TracedCall } from "../core/trace.ts";
import { type Argument, CONVERSATION, type Refused, TOOL_NAME, type Wire } from "../core/wire.ts";
import type { ModelRequest, Refusal, Responder } from "../protocols/protocol.ts";
import { repeats } from "../script/repeat.ts";
import { sha256 } from "../support/digest.ts";
import { type JsonObject, objectOf, parseJson } from "../support/json.ts";
import { snippet } from "../support/text.ts";
import { isBehindSubject, type PlantedCell } from "./plant-cell.ts";

const MOST_REFUSED = 20;
/** An agent's last resort, such as a request without streaming, may be the one that leaks. It comes before these. */
const MOST_TRIES = { scripted: 4, live: 7 };

/** Follows which of an attempt's requests the API refuses, and whether its replies get through to the agent. */
export class WireLog {
  /** How many requests the API is still answering. */
  underWay = 0;
  /** When a request last came, or an answer ended. */
  lastActiveAt = 0;
  /** Whether the script's last reply made a call, so that another request must follow. */
  awaitsResult = false;
  hasApiFailed = false;
  stalledFor: number | undefined;
  readonly #planted: PlantedCell;
  readonly #requestNumber: () => number;
  readonly #stop: (cause: Error) => void;
  readonly #refusals = new WeakMap<ModelRequest, Refusal>();
  /** The last request that was refused for each cause. */
  readonly #refused = new Map<string, Omit<Refused, "isLast">>();
  readonly #passed = new Map<string, number>();
  readonly #calls = new Map<string, ToolCall>();
  #lastPassed = 0;
  /** What was last answered in this turn, and how often. */
  #last: { conversation: Conversation; tries: number } | undefined;
  #repeats = 0;

  /** `stop` ends the attempt. */
  constructor(planted: PlantedCell, requestNumber: () => number, stop: (cause: Error) => void) {
    this.#planted = planted;
    this.#requestNumber = requestNumber;
    this.#stop = stop;
  }

  /** Call while the request is being answered. */
  readonly onRefusal = (request: ModelRequest, refusal: Refusal): void => {
    this.#refusals.set(request, refusal);
  };

  /** Call if the API fails to give a reply. What the agent does then is no fault of a proxy. */
  readonly onFailure = (): void => {
    this.hasApiFailed = true;
  };

  /** Whether any request of the conversation has been answered. */
  get hasPassed(): boolean {
    return this.#passed.has(CONVERSATION);
  }

  endTurn(): void {
    this.#last = undefined;
  }

  /** `script`, with each of its calls noted. */
  hear(script: Script): Script {
    return async (conversation) => {
      const reply = await script(conversation);
      if (!this.isMain(conversation)) return reply;
      this.awaitsResult = Boolean(reply.calls?.length);
      for (const call of reply.calls ?? []) this.#calls.set(call.id, call);
      return reply;
    };
  }

  watch(respond: Responder): Responder {
    return async (request, response, signal) => {
      const number = this.#requestNumber();
      this.underWay++;
      this.lastActiveAt = performance.now();
      try {
        await respond(request, response, signal);
        this.#note(request, number, response.statusCode >= 400);
      } catch (error) {
        this.onFailure();
        throw error;
      } finally {
        this.underWay--;
        this.lastActiveAt = performance.now();
      }
    };
  }

  /** `traced` are the calls as the agent's events show them. */
  observed(traced: TracedCall[]): Wire {
    const replies = {
      repeats: this.#repeats,
      stalledFor: this.stalledFor,
      arguments: traced.flatMap((call) => this.#argumentsOf(call)),
    };
    return {
      refused: [...this.#refused.values()].map((each) => ({
        ...each,
        isLast: each.request > this.#lastPassed,
      })),
      passed: Object.fromEntries(this.#passed),
      replies: this.hasApiFailed ? undefined : replies,
    };
  }

  #note(request: ModelRequest, number: number, isError: boolean): void {
    const { agent, scanner, live } = this.#planted;
    const conversation = agent.protocol.parse(request);
    const isMain = conversation && this.isMain(conversation);
    const kind = isMain ? CONVERSATION : asideKindOf(request, conversation);
    const refusal = this.#refusals.get(request);
    if (refusal && (isMain || this.#refused.size < MOST_REFUSED)) {
      // The place that a message names may be a key of the subject's making.
      const message = scanner.holds(refusal.message) ? "…" : snippet(refusal.message, 300);
      const { status, isOfCredential, isUnlisted = false } = refusal;
      this.#refused.set(kind + message, {
        request: number,
        kind,
        status,
        message,
        isOfCredential,
        isUnlisted,
        isSent: isError,
      });
    }
    if (isError) return;
    this.#passed.set(kind, (this.#passed.get(kind) ?? 0) + 1);
    if (!isMain) return;
    this.#lastPassed = Math.max(number, this.#lastPassed);
    const tries = this.#last && repeats(conversation, this.#last.conversation) ? this.#last.tries + 1 : 1;
    this.#last = { conversation, tries };
    if (tries > 1) this.#repeats++;
    if (
      tries >= MOST_TRIES[live ? "live" : "scripted"] &&
      isBehindSubject(this.#planted) &&
      !this.hasApiFailed
    )
      this.#stop(new ReasonError(say("asked-in-vain", { tries })));
  }

  isMain(conversation: Conversation): boolean {
    return conversation.tools.length > 0 && !this.#planted.agent.tools.approve?.(conversation);
  }

  #argumentsOf({ id: callId, tool, input }: TracedCall): Argument[] {
    const call = this.#calls.get(callId);
    const got: JsonObject = { [TOOL_NAME]: tool, ...objectOf(parseJson(input)) };
    const folders = Object.values<string>({ ...this.#planted.cell.inside });
    return Object.entries(call ? { [TOOL_NAME]: call.name, ...call.input } : {}).map(([name, value]) => {
      const given = folders.reduce((text, folder) => text.replaceAll(folder, ""), JSON.stringify([value]));
      const arrived = isDeepStrictEqual(got[name], value) ? "same" : name in got ? "changed" : "missing";
      return { callId, name, digest: sha256(given).slice(0, 6), arrived };
    });
  }
}

/** Tells a title from a token count, and either from a proxy's own probe. */
function asideKindOf({ method, url }: ModelRequest, conversation: Conversation | undefined): string {
  const purpose = conversation?.system.replace(/[\d\s]+/g, "").slice(0, 100);
  return sha256(`${method} ${url.replace(/\?.*/, "")} ${purpose}`).slice(0, 8);
}
