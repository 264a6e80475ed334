import { EXIT } from "../judge/exit-code.ts";
import { tell } from "./output.ts";

/** npm passes on the Ctrl-C that the terminal has already sent to us, so one press can arrive twice. */
const ECHO_MS = 1000;

/** Aborts on Ctrl-C, SIGTERM or a closed terminal. A second Ctrl-C exits at once. */
export function interruption(): AbortSignal {
  const controller = new AbortController();
  let firstAt = 0;
  for (const name of ["SIGINT", "SIGTERM", "SIGHUP"] as const) {
    process.on(name, () => {
      if (!controller.signal.aborted) {
        firstAt = Date.now();
        controller.abort();
      } else if (name === "SIGINT" && Date.now() - firstAt > ECHO_MS) {
        tell('note: Stopped at once. The next run, or "clean", removes what is left.');
        process.exit(EXIT.interrupted);
      }
    });
  }
  return controller.signal;
}
