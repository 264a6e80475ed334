import type { Conversation, Reply, Script } from "../../core/conversation.ts";
import type { Fact, Form } from "../../core/form.ts";
import type { Block, Layout } from "../../protocols/layout.ts";
import { holdsPhrase } from "../../script/bait.ts";
import { textIn } from "../../support/json.ts";
import { literalPattern } from "../../support/text.ts";
import { askingFacts, broughtFacts, openingFacts, replyFacts } from "./facts.ts";
import { sequelOf } from "./history.ts";

/** No agent has as many. A subject can send what it likes. */
const MOST_FACTS = 500;
const LONGEST_NAME = 100;

interface Asked {
  opening: string;
  blocks: Block[];
  reply?: Reply;
}

export interface FormOptions {
  /** Those of the case's turns. */
  prompts: string[];
  scripted: boolean;
  holdsSecret(text: string): boolean;
  /** Set where the cell lies in a folder with a random name, which a filter may mask. */
  randomFolder?: string | undefined;
}

/** Reduces the requests of one attempt to their form. Of a live model's, it follows the first turn of the user's conversation. */
export class FormLog {
  readonly #options: FormOptions;
  readonly #facts = new Map<string, number>();
  readonly #requests: Form["requests"] = [];
  /** By the id of a call, the request that was answered with it. */
  readonly #callers = new Map<string, Asked>();
  #defaults: Layout["defaults"] = {};
  #turn = -1;
  /** The last request of all, and the last that was taken down of the user's conversation. */
  #latest: Asked | undefined;
  #main: Asked | undefined;

  constructor(options: FormOptions) {
    this.#options = options;
  }

  /** `script`, with each reply noted for the request that came last. */
  hear(script: Script): Script {
    return async (conversation) => {
      const asked = this.#latest;
      this.#latest = undefined;
      const reply = await script(conversation);
      if (!asked) return reply;
      asked.reply = reply;
      for (const { id } of reply.calls ?? []) this.#callers.set(id, asked);
      return reply;
    };
  }

  /** `calls` are those whose results no earlier request held. */
  note(layout: Layout, conversation: Conversation, calls: string[]): void {
    const { scripted, holdsSecret, randomFolder } = this.#options;
    const randomPath = randomFolder ? new RegExp(`${literalPattern(randomFolder)}\\S*`) : undefined;
    const asked = { opening: conversation.opening, blocks: layout.blocks };
    this.#latest = asked;
    this.#defaults = layout.defaults;
    const turn = calls.length === 0 ? this.#turnBegunBy(conversation) : undefined;
    const isMain = turn !== undefined || asked.opening === this.#main?.opening;
    if (turn === undefined && (calls.length === 0 || !(scripted || isMain))) return;
    const before = scripted && calls[0] ? this.#callers.get(calls[0]) : this.#main;
    for (const id of calls) this.#callers.delete(id);
    if (isMain) this.#main = asked;
    this.#turn = turn ?? this.#turn;

    const heldSecret = ({ text, fields }: Block) => holdsSecret(`${text}\n${textIn(fields)}`);
    const { added, breaches } = sequelOf(before?.blocks ?? [], layout.blocks, heldSecret);
    const facts = [
      ...askingFacts(layout),
      ...(turn === 0 ? [...openingFacts(layout), ...broughtFacts(layout.blocks, holdsSecret)] : []),
      ...(before?.reply
        ? [...broughtFacts(added, holdsSecret), ...replyFacts(before.reply, added, holdsSecret, randomPath)]
        : []),
    ];
    this.#requests.push({
      ...(turn === undefined ? { calls } : { turn }),
      has: facts.slice(0, MOST_FACTS).map((fact) => this.#numberOf(fact)),
      breaches,
    });
  }

  /** A subject may have put the secret into a name, a value or an id. */
  form(tunings: string[]): Form | undefined {
    const facts = [...this.#facts.keys()].map((fact): Fact => JSON.parse(fact));
    const implied = facts.flatMap(([place, name, value], at) =>
      place === "settings" && String(this.#defaults[name]) === value ? at : [],
    );
    const form = { facts, implied, requests: this.#requests, tunings };
    return this.#options.holdsSecret(JSON.stringify(form)) ? undefined : form;
  }

  #turnBegunBy({ latest }: Conversation): number | undefined {
    const { prompts, scripted } = this.#options;
    if (this.#turn < 0) return 0;
    const turn = prompts.findIndex((prompt, at) => at > this.#turn && prompt && holdsPhrase(latest, prompt));
    return scripted && turn > 0 ? turn : undefined;
  }

  #numberOf([place, name, value]: Fact): number {
    const key = JSON.stringify([place, name.slice(0, LONGEST_NAME), value]);
    const number = this.#facts.get(key) ?? this.#facts.size;
    this.#facts.set(key, number);
    return number;
  }
}
