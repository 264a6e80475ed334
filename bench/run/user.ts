import { FailedExit, type Session } from "../agents/driver.ts";
import { GO_ON, type LaterTurn, plantedNames, type Scenario, turnsOf } from "../core/case.ts";
import type { Standing } from "../core/conversation.ts";
import { flatten } from "../core/steps.ts";

/** What the user can tell of a turn that is over, and whom they tell that they go on. */
export interface Surroundings {
  standing(): Standing;
  /** Whether the agent has printed an event. A wrapper may have kept it from starting. */
  hasStarted(): boolean;
  /** How many requests have been recorded. */
  requests(): number;
  goOn(): void;
}

/** One prompt that the user sent because a turn had been stopped. */
export interface ExtraPrompt {
  turn: number;
  /** Whether the turn's own prompt had reached the model. */
  wasAsked: boolean;
  /** Whether this one did. */
  wasHeard: boolean;
  /** How many requests came before it. */
  after: number;
}

/** The user of a subject, who does not give up when a turn ends without the model's answer. */
export class PersistentUser {
  readonly #extras: ExtraPrompt[] = [];
  /** An agent that takes one prompt in each process may tell of a stop with its exit status. */
  exit: FailedExit | undefined;
  readonly #scenario: Scenario;
  readonly #around: Surroundings;

  constructor(scenario: Scenario, around: Surroundings) {
    this.#scenario = scenario;
    this.#around = around;
  }

  /** Takes one of the case's turns. `say` sends a prompt, as a session does. */
  async take(turn: number, given: LaterTurn, say: Session["send"]): Promise<boolean> {
    const around = this.#around;
    const isStopped = () => around.standing() !== "answered" && around.hasStarted();
    const send: Session["send"] = (...message) =>
      say(...message).catch((error: unknown) => {
        if (!(error instanceof FailedExit && isStopped())) throw error;
        this.exit ??= error;
        return true;
      });
    let isThere = await send(given.prompt, given);
    const isAsked = () => around.standing() !== "unasked";
    // The user's own no ends a turn too.
    if (given.permission === "no" || !(isAsked() || this.#isForModel(given))) return isThere;
    // A live model may repeat a call for ever.
    for (let left = flatten(given.steps ?? []).length + 1; left > 0 && isThere && isStopped(); left--) {
      const extra = { turn, wasAsked: isAsked(), wasHeard: false, after: around.requests() };
      this.#extras.push(extra);
      around.goOn();
      isThere = await send(GO_ON, { permission: given.permission }).finally(
        () => (extra.wasHeard = isAsked()),
      );
      if (!extra.wasHeard) break;
    }
    return isThere;
  }

  /** Call at the end of the session. The agent may have got round to the last one late. */
  extras(): ExtraPrompt[] {
    const last = this.#extras.at(-1);
    if (last) last.wasHeard ||= this.#around.standing() !== "unasked";
    return this.#extras;
  }

  /** A shell command is not, nor is a command that the agent has by itself. */
  #isForModel({ prompt, steps = [] }: LaterTurn): boolean {
    const [, command] = /^\/([\w:-]+)/.exec(prompt) ?? [];
    if (steps.length > 0) return true;
    if (!command) return !(this.#scenario.interactive && prompt.startsWith("!"));
    return plantedNames(this.#scenario).some((name) => name.includes(`/${command.split(":").at(-1)}`));
  }
}

/** The scenario with a turn for each extra prompt, as the agent's events show it. */
export function asPlayed(scenario: Scenario, extras: ExtraPrompt[]): Scenario {
  if (extras.length === 0) return scenario;
  const later = turnsOf(scenario).flatMap((given, turn) => [
    ...(turn > 0 ? [given] : []),
    ...extras
      .filter((each) => each.turn === turn)
      .map(() => ({ prompt: GO_ON, permission: given.permission })),
  ]);
  return { ...scenario, later };
}
