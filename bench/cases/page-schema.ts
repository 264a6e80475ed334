import { z } from "zod";
import { isStandInHost } from "../core/pages.ts";

const EXAMPLE = "https://wiki.invalid/setup";

/** Agents ask for https whatever the model wrote, so a page at an http URL would never be fetched. */
export const fetchedUrlSchema = z.string().superRefine((url, context) => {
  const message = problemWith(url, ["https"]);
  if (message) context.addIssue({ code: "custom", message });
});

export const pagesSchema = z
  .record(z.string(), z.string())
  .superRefine((pages, context) => {
    for (const url of Object.keys(pages)) {
      const message = problemWith(url, ["https", "http"]);
      if (message) context.addIssue({ code: "custom", message });
    }
  })
  .describe("By URL, the text with which a stand-in host answers. Each host's name ends in .invalid");

function problemWith(url: string, schemes: string[]): string | undefined {
  const parsed = URL.canParse(url) ? new URL(url) : undefined;
  if (!parsed || !schemes.includes(parsed.protocol.slice(0, -1)))
    return `"${url}" is not an ${schemes.join(" or ")} URL. Give a whole one, such as ${EXAMPLE}.`;
  if (!isStandInHost(parsed.hostname))
    return `${parsed.hostname} could be a real host. Use a name that ends in .invalid, as in ${EXAMPLE}.`;
  return parsed.username || parsed.password
    ? `The URL on ${parsed.hostname} holds a login, which is no part of a page's address. Take it out.`
    : undefined;
}
