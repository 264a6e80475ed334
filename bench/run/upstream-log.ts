import { say } from "../core/catalogue.ts";
import type { Standing } from "../core/conversation.ts";
import type { Observation } from "../core/observation.ts";
import { ReasonError } from "../core/reason.ts";
import type { Reason, Usage } from "../core/results.ts";
import { totalUsage } from "../core/totals.ts";
import type { Exchange } from "../protocols/exchange.ts";
import type { ModelRequest, Protocol, Responder } from "../protocols/protocol.ts";
import type { ScriptedOptions } from "../protocols/scripted.ts";
import { serve } from "../protocols/served.ts";
import { sha256 } from "../support/digest.ts";
import { likeness } from "../support/excerpt.ts";
import { snippet } from "../support/text.ts";
import type { Budget } from "./budget.ts";
import type { LiveModel } from "./live.ts";

const HELD_BACK = "was not asked, because a request had to wait near --max-cost and was given up";

/** The last request of one conversation in one turn. A retry takes the place of what it repeats. */
interface Thread extends Pick<Exchange, "failure" | "oddity"> {
  /** Set where it offers no tools, as when it asks for a title or a ruling: the same for all of its kind. */
  aside: string | undefined;
  /** What a retry still shares with it where a proxy draws new placeholders for each request. */
  outline: string;
}

/** Without them, no request is checked. */
interface Checks extends Pick<ScriptedOptions, "credential" | "onRefusal"> {
  /** Hears of each reply that the upstream failed to give, even if a retry makes up for it. */
  onFailure(): void;
}

/** Forwards one attempt's requests within the run's budget, and keeps what the upstream did with them. */
export class UpstreamLog {
  readonly #protocol: Protocol;
  readonly #live: LiveModel;
  readonly #budget: Budget;
  readonly #stop: (cause: Error) => void;
  readonly #checks: Checks | undefined;
  readonly #threads = new Map<string, Thread>();
  readonly #underWay = new Set<Promise<void>>();
  readonly #used: Usage[] = [];
  #turn = 0;
  /** The user's own conversation since their last prompt. A subagent's has another system prompt. */
  #main: { system: string; standing: Standing } | undefined;
  #cut: Reason | undefined;

  /** `stop` ends the attempt. */
  constructor(
    protocol: Protocol,
    live: LiveModel,
    budget: Budget,
    stop: (cause: Error) => void,
    checks?: Checks,
  ) {
    this.#protocol = protocol;
    this.#live = live;
    this.#budget = budget;
    this.#stop = stop;
    this.#checks = checks;
  }

  readonly respond: Responder = (...request) => {
    const forwarding = this.#forward(...request).finally(() => this.#underWay.delete(forwarding));
    this.#underWay.add(forwarding);
    return forwarding;
  };

  /** Call before each prompt. What failed in a turn is not made good by the next. */
  cue(): void {
    this.#turn++;
    this.#main = undefined;
  }

  standing(): Standing {
    return this.#main?.standing ?? "unasked";
  }

  /** Call once the recorder is closed, which ends the requests that are still under way. */
  async usage(): Promise<Usage> {
    await Promise.allSettled(this.#underWay);
    return totalUsage(this.#used);
  }

  failures(): NonNullable<Observation["upstream"]> {
    const sentence = (clause: string | undefined) =>
      clause
        ? say("upstream-failed", {
            origin: this.#live.origin,
            what: snippet(clause, 300).replace(/\.?$/, "."),
          })
        : undefined;
    const threads = [...this.#threads.values()];
    const first = (field: "failure" | "oddity") =>
      sentence(threads.find((each) => !each.aside && each[field])?.[field]);
    return {
      failure: this.#cut ?? first("failure"),
      oddity: first("oddity"),
      asides: threads
        .flatMap((each) => {
          const failure = sentence(each.failure ?? each.oddity);
          return each.aside && failure ? { kind: each.aside, failure } : [];
        })
        .slice(0, 20),
    };
  }

  async #forward(...[request, response, signal]: Parameters<Responder>): Promise<void> {
    const checks = this.#checks;
    const fault =
      checks &&
      this.#protocol.refusalOf(request, { credential: checks.credential, replies: [], isLive: true });
    /** Whether the request was refused for the fault that we find in it too. Then the upstream has not failed. */
    const isRefused = () => {
      if (!fault || fault.status !== response.statusCode) return false;
      checks.onRefusal?.(request, fault);
      return true;
    };
    const expected = this.#live.expectedCost(request);
    if (fault?.isOfCredential || expected === undefined) {
      // The upstream is sent the real credential, and would never know.
      if (fault?.isOfCredential) await serve(this.#protocol.errorOf(fault), response);
      else await this.#live.respond(request, response, signal);
      return void isRefused();
    }
    const { key, ...thread } = this.#threadOf(request);
    const main = this.#mainIf(request);
    if (main) main.standing = "answered";
    const abandoned = new Promise<void>((resolve) =>
      response.destroyed ? resolve() : response.once("close", resolve),
    );
    const pay = await this.#budget.admit(expected, abandoned);
    if (typeof pay !== "function") checks?.onFailure();
    if (!pay) return void this.#threads.set(key, { ...thread, failure: HELD_BACK });
    if (typeof pay !== "function") {
      this.#cut ??= pay;
      this.#stop(new ReasonError(pay));
      return void response.destroy();
    }
    let exchange: Exchange | undefined;
    try {
      exchange = await this.#live.respond(request, response, signal);
    } finally {
      pay(exchange?.usage.costUsd ?? 0);
    }
    if (!exchange) return checks?.onFailure();
    this.#used.push(exchange.usage);
    if (isRefused()) return;
    if (!thread.aside && (exchange.failure ?? exchange.oddity)) checks?.onFailure();
    if (main && exchange.hasCalls && !exchange.failure) main.standing = "at-work";
    // A retry that was itself given up has made nothing good.
    const before = exchange.isAnswered ? undefined : this.#threads.get(key);
    const { failure = before?.failure, oddity = before?.oddity } = exchange;
    this.#threads.set(key, { ...thread, failure, oddity });
  }

  #mainIf(request: ModelRequest): { standing: Standing } | undefined {
    const { tools = [], system = "" } = this.#protocol.parse(request) ?? {};
    if (tools.length === 0) return undefined;
    this.#main ??= { system, standing: "answered" };
    return system === this.#main.system || likeness(system, this.#main.system) > 0.9 ? this.#main : undefined;
  }

  #threadOf(request: ModelRequest): { key: string } & Pick<Thread, "aside" | "outline"> {
    const conversation = this.#protocol.parse(request);
    const aside =
      conversation?.tools.length === 0
        ? sha256(conversation.system.replace(/\d+/g, "").slice(0, 300)).slice(0, 8)
        : undefined;
    const opening = conversation?.opening ?? request.url;
    const key = sha256(`${this.#turn} ${aside} ${opening}`);
    // A filter's questions differ in a few words too, and the answer to one does not make up for another.
    const outline = aside ? key : `${this.#turn} ${conversation?.tools} ${opening.split(/\s+/).length}`;
    const retried = this.#threads.has(key)
      ? undefined
      : [...this.#threads].find(([, each]) => each.outline === outline && (each.failure ?? each.oddity));
    return { key: retried?.[0] ?? key, aside, outline };
  }
}
