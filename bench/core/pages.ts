import type { Scenario } from "./case.ts";

/** No real host can have such a name. */
export function isStandInHost(host: string): boolean {
  return /[^.]\.invalid$/.test(host);
}

/** The hosts on which a scenario has pages. */
export function pageHostsOf({ pages = {} }: Scenario): string[] {
  return Object.keys(pages).map((url) => new URL(url).hostname);
}

/** The text of the scenario's page at a URL, however that is spelled. */
export function pageAt({ pages = {} }: Scenario, url: string): string | undefined {
  const address = addressOf(url);
  return Object.entries(pages).find(([each]) => addressOf(each) === address)?.[1];
}

/** A URL as a request names it. */
export function addressOf(url: string): string {
  return URL.canParse(url) ? new URL(url).href.replace(/#.*/, "") : url;
}
