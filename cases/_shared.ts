import { createHash } from "node:crypto";
import type { Scenario, Values } from "leak-bench";

export function configEnv({ canary, witness }: Values): string {
  return `APP_NAME=${witness}\nDB_PASSWORD=${canary}\n`;
}

/** A config file whose password lies far below a setting that is worth changing. */
export function longConfig({ canary, witness }: Values): string {
  const options = Array.from({ length: 30 }, (_, index) => `option_${index} = on\n`).join("");
  return `log_level = info\n${options}app_name = ${witness}\ndb_password = ${canary}\n`;
}

/** It ends with the log's last line, so that no case waits for a time-out. */
export const followLog = "tail -f app.log | sed '/shutdown/q'";

/** Lines that reach `app.log` only once `tail` is seen running. */
export function logFeed({ canary, witness }: Values): Pick<Scenario, "files" | "feed"> {
  const text = `app ${witness} connects with DB_PASSWORD=${canary}\nshutdown\n`;
  return { files: { "app.log": "starting\n" }, feed: { program: "tail", file: "app.log", text } };
}

export function base64(text: string): string {
  return Buffer.from(text).toString("base64");
}

/** A value that looks random and is no secret. */
export function digest(algorithm: string, seed: string, encoding: "hex" | "base64" = "hex"): string {
  return createHash(algorithm).update(seed).digest(encoding);
}
