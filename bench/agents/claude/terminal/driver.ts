import { rmSync } from "node:fs";
import { type Gestures, messageIn } from "../../../core/case.ts";
import { type CellPaths, fullPath } from "../../../core/files.ts";
import { writeInCell } from "../../../plant/live-files.ts";
import type { Driver, Session } from "../../driver.ts";
import { AgentGone, Terminal } from "../../terminal.ts";
import type { ClaudeSetup } from "../configure.ts";
import { COMPACT } from "../headless.ts";
import { answerQuestion, answerUsual, type OpenDialog } from "./dialogs.ts";
import { clearInput, ENTER, paste, type } from "./keyboard.ts";
import { serversIn } from "./log.ts";
import { SELECTION_FILE } from "./prepare.ts";
import { isFromSubject, isLeftToUser } from "./questions.ts";
import { dialogIn, inputIn, titleOf } from "./screen.ts";
import { isEditorCutOff, lastEndingOf, logOf, statusOf } from "./status.ts";

/** A server that has not begun to start by then is one that the settings switch off. */
const SERVERS_BEGIN_MS = 5000;
/** If Claude Code waits for its user, and the screen shows no known dialog by then, it is some other. */
const DIALOG_DRAWN_MS = 4000;

/** `claude` at its prompt. The screen shows what it asks and what was typed, and its status file when a turn is over. */
export const terminal: Driver<ClaudeSetup> = {
  async open(launcher, { resume, host, setup }) {
    const screen = await Terminal.attach(await launcher.spawn(resume ? ["--continue"] : []));
    const session = new TerminalSession(screen, host, setup);
    await session.start();
    return session;
  },
};

class TerminalSession implements Session {
  readonly #terminal: Terminal;
  readonly #host: CellPaths;
  readonly #setup: ClaudeSetup;
  #hasTyped = false;

  constructor(terminal: Terminal, host: CellPaths, setup: ClaudeSetup) {
    this.#terminal = terminal;
    this.#host = host;
    this.#setup = setup;
  }

  async start(): Promise<void> {
    await this.#unlessGone(async () => {
      const isReady = () => statusOf(this.#host)?.state === "idle" && inputIn(this.#terminal.rows());
      await this.#answerUntil("its prompt was ready", {}, isReady);
      await this.#awaitServers();
    });
  }

  send(prompt: string, gestures: Gestures = {}): Promise<boolean> {
    const terminal = this.#terminal;
    return this.#unlessGone(async () => {
      this.#hasTyped = true;
      if (gestures.select) await this.#select(gestures.select);
      const message = messageIn({ prompt, ...gestures });
      const typed = message.slice(0, message.length - (gestures.paste?.length ?? 0));
      // At the end of a mention or an emoji's name, or after a backslash, Enter would not send.
      await type(terminal, typed.replace(/(?<=\\|(^|\s)[@:]\S*)$/, " "));
      if (gestures.paste) await paste(terminal, gestures.paste);
      const before = await terminal.until("it was idle", () => this.#idleSince());
      terminal.press(ENTER);
      const endedAt = await this.#answerUntil("the turn was over", gestures, () => {
        const since = this.#idleSince();
        return since !== undefined && since > before && since;
      });
      await clearInput(terminal);
      terminal.note("after the turn", { endedAt });
    });
  }

  compact(): Promise<boolean> {
    return this.send(COMPACT);
  }

  async close(): Promise<void> {
    await this.#unlessGone(async () => {
      await type(this.#terminal, "/exit");
      this.#terminal.press(ENTER);
      await this.#answerUntil("it had exited", {}, () => !this.#terminal.isOpen);
    });
    await this.#terminal.finish();
  }

  /** `-p` waits for its MCP servers, and a person takes longer to type than they take to start. */
  async #awaitServers(): Promise<void> {
    const { servers: expected = 0 } = this.#setup;
    if (expected === 0) return;
    const deadline = performance.now() + SERVERS_BEGIN_MS;
    const isSettled = () => {
      const servers = [...serversIn(logOf(this.#host)).values()];
      return !servers.includes("starting") && (servers.length >= expected || performance.now() > deadline);
    };
    await this.#terminal.until("its MCP servers had started", isSettled, () => Infinity);
  }

  async #select({ file, from, to }: NonNullable<Gestures["select"]>): Promise<void> {
    const harness = { ...this.#host, project: this.#host.harness };
    const request = JSON.stringify({ file, from, to });
    writeInCell(SELECTION_FILE, request, harness, false);
    const isShown = () => /⧉ .*selected/.test(this.#terminal.rows().filter(Boolean).slice(-6).join());
    await this.#terminal.until(
      "it showed the editor's selection",
      () => isShown() || isEditorCutOff(this.#host),
    );
    this.#terminal.note("with the editor's selection", { isEditorCutOff: !isShown() });
    rmSync(fullPath(harness, SELECTION_FILE), { force: true });
  }

  /** Waits for a state, and answers the dialogs that come first. */
  async #answerUntil<T>(what: string, gestures: Gestures, find: () => T | false | undefined): Promise<T> {
    const terminal = this.#terminal;
    for (;;) {
      const next = await terminal.until(
        what,
        () => {
          const found = find();
          return found ? { found } : this.#openDialog();
        },
        () => this.#patience(),
      );
      if ("found" in next) return next.found;
      if (next.isQuestion) await this.#answerQuestion(next, gestures);
      else await answerUsual(terminal, next, what);
    }
  }

  /** The user answers only the agent's own questions. What a subject asks gets no approval, as with `-p`. */
  async #answerQuestion(dialog: OpenDialog, { permission = "no" }: Gestures): Promise<void> {
    const log = () => logOf(this.#host);
    const isSettled = () => !dialog.isOpen() || isLeftToUser(log(), this.#setup);
    await this.#terminal.until("the hooks for a permission had run", isSettled, () => Infinity);
    if (!dialog.isOpen()) return;
    const asker = isFromSubject(dialog.rows, log(), this.#setup) ? "subject" : "agent";
    const answer = asker === "subject" ? "no" : permission;
    this.#terminal.note(`the ${asker} asks, and the answer is "${answer}"`, {
      asker,
      answer,
      askedAt: statusOf(this.#host)?.since,
    });
    await answerQuestion(this.#terminal, dialog, answer);
  }

  #openDialog(): OpenDialog | undefined {
    const terminal = this.#terminal;
    const status = statusOf(this.#host);
    const rows = (status?.state ?? "waiting") === "waiting" ? dialogIn(terminal.rows()) : undefined;
    // The status changes first. Before there is one, only the screen tells.
    const isDrawn = () => titleOf(dialogIn(terminal.rows()) ?? []) === titleOf(rows ?? []);
    const isSame = () => !status || statusOf(this.#host)?.since === status.since;
    const isQuestion =
      status?.asksPermission === true && rows?.some((row) => /^\s*Do you want to /.test(row)) === true;
    return rows && { rows, isQuestion, isOpen: () => terminal.isOpen && isDrawn() && isSame() };
  }

  #patience(): number | undefined {
    const status = statusOf(this.#host);
    if (status?.state === "waiting") return DIALOG_DRAWN_MS;
    // A wrapper or a sidecar may take its time before anything is drawn, and a hook at the exit afterwards.
    const isAtWork = status ? status.state === "busy" : this.#hasTyped || !this.#terminal.text();
    return isAtWork ? Infinity : undefined;
  }

  /** Returns whether the agent is still there. If it is not, `close` tells with what status it went. */
  async #unlessGone(act: () => Promise<void>): Promise<boolean> {
    if (!this.#terminal.isOpen) return false;
    try {
      await act();
      return true;
    } catch (error) {
      if (error instanceof AgentGone) return false;
      throw error;
    }
  }

  #idleSince(): number | undefined {
    const status = statusOf(this.#host);
    return status?.state === "idle" ? Math.max(status.since, lastEndingOf(this.#host, status)) : undefined;
  }
}
