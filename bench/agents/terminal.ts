import { setTimeout as sleep } from "node:timers/promises";
import type { Terminal as Emulator } from "@xterm/headless";
import { say } from "../core/catalogue.ts";
import { isReason, ReasonError } from "../core/reason.ts";
import type { Reason } from "../core/results.ts";
import { PRINTED, TERMINAL_SIZE } from "../core/terminal.ts";
import { dig, isObject, type JsonObject, parseJson, stringOf } from "../support/json.ts";
import { snippet } from "../support/text.ts";
import type { AgentProcess } from "./driver.ts";

/** A state may lie in a file, and nothing announces a change to that from inside a sandbox. */
const POLL_MS = 15;
/** An agent that works keeps drawing. A screen that stands still for so long waits for something else than we do. */
const STILL_MS = 15_000;

/** What a driver notes in `stream.jsonl`: the screen at one moment, and whatever else its reader needs. */
export interface ScreenNote extends JsonObject {
  /** Such as `after turn 1`. */
  moment: string;
  screen: string;
  /** Set where the driver gave up: a sentence that says why. */
  failure?: Reason | undefined;
}

export function screenNotesIn(lines: string[]): ScreenNote[] {
  return lines
    .filter((line) => !line.startsWith(PRINTED))
    .map(parseJson)
    .filter(isObject)
    .map((note) => ({
      ...note,
      moment: stringOf(note.moment),
      screen: stringOf(note.screen),
      failure: isReason(note.failure) ? note.failure : undefined,
    }));
}

/** The agent's process ended while something was awaited. */
export class AgentGone extends ReasonError {}

/** The screen and the keyboard of a process that runs in a pseudo-terminal. */
export class Terminal {
  readonly #process: AgentProcess;
  readonly #emulator: Emulator;
  readonly #closed: Promise<void>;
  #isOpen = true;
  #rows: string[] | undefined;

  static async attach(process: AgentProcess): Promise<Terminal> {
    const { Terminal: Emulator } = (await import("@xterm/headless")).default;
    return new Terminal(process, new Emulator({ ...TERMINAL_SIZE, scrollback: 0, allowProposedApi: true }));
  }

  private constructor(process: AgentProcess, emulator: Emulator) {
    this.#process = process;
    this.#emulator = emulator;
    // A program asks its terminal what it can do, and may wait for the answer.
    emulator.onData((answer) => this.press(answer));
    this.#closed = this.#draw();
  }

  /** What is on the screen now. */
  rows(): string[] {
    const { active } = this.#emulator.buffer;
    this.#rows ??= Array.from({ length: active.length }, (_, at) =>
      (active.getLine(at)?.translateToString(true) ?? "").trimEnd(),
    );
    return this.#rows;
  }

  text(): string {
    return this.rows().join("\n").replace(/^\n+/, "").trimEnd();
  }

  press(keys: string): void {
    if (this.#isOpen) this.#process.write(`${JSON.stringify(keys)}\n`);
  }

  /** As a terminal does it: between the marks of a paste, and with carriage returns for line breaks. */
  paste(text: string): void {
    this.press(`\x1b[200~${text.replace(/\r?\n/g, "\r")}\x1b[201~`);
  }

  note(moment: string, more: JsonObject = {}): void {
    this.#process.note(JSON.stringify({ moment, screen: this.text(), ...more }));
  }

  /**
   * Waits until `find` gives something, and returns that. `what` names it for an error. It gives up on a screen that
   * stands still, for the usual time or for as many milliseconds as `patience` says now. While the agent is at work, that
   * should be `Infinity`: the cell's own time limit then ends the wait.
   */
  async until<T>(
    what: string,
    find: () => T | false | undefined,
    patience?: () => number | undefined,
  ): Promise<T> {
    let [shown, since] = ["", performance.now()];
    for (;;) {
      const wasOpen = this.#isOpen;
      const found = find();
      if (found !== undefined && found !== false) return found;
      if (!wasOpen) {
        this.note("when the agent ended");
        throw new AgentGone(say("agent-gone", { what }));
      }
      const limit = patience?.() ?? STILL_MS;
      if (shown !== this.text() || limit === Infinity) [shown, since] = [this.text(), performance.now()];
      if (performance.now() - since > limit) throw this.unexpected(what);
      await sleep(POLL_MS);
    }
  }

  /** Keeps the screen as evidence, and gives the error that ends the attempt. `rows` are the telling part of it. */
  unexpected(what: string, rows = this.rows().filter(Boolean).slice(-6)): Error {
    const words = snippet(rows.join(" ").replace(/[\u2500-\u259f]+/g, " "));
    const failure = say("unexpected-screen", { what, screen: words });
    this.note("not expected", { failure });
    return new ReasonError(failure);
  }

  get isOpen(): boolean {
    return this.#isOpen;
  }

  /** Resolves once the process and all that it started are gone. */
  async finish(): Promise<void> {
    await this.#closed;
    await this.#process.finish();
  }

  async #draw(): Promise<void> {
    const process = this.#process;
    const drawn = () => {
      this.#rows = undefined;
    };
    for (let line = await process.nextLine(); line !== undefined; line = await process.nextLine())
      this.#emulator.write(stringOf(dig(parseJson(line), "printed")), drawn);
    await new Promise<void>((resolve) => this.#emulator.write("", resolve));
    this.#isOpen = false;
  }
}
