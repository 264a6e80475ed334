import { type Browser, chromium } from "playwright-core";
import { UsageError } from "../bench/support/errors.ts";
import { which } from "../bench/support/which.ts";

export const CHROMIUM = which("chromium") ?? which("chromium-browser") ?? which("google-chrome");

/** The machine's own Chromium, kept from calling home. */
export function launchChromium(): Promise<Browser> {
  if (!CHROMIUM) throw new UsageError("Chromium is not on PATH. Install it.");
  return chromium.launch({
    executablePath: CHROMIUM,
    args: [
      "--disable-background-networking",
      "--disable-component-update",
      "--disable-sync",
      "--disable-quic",
    ],
  });
}
