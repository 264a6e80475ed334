import { z } from "zod";
import { dig, stringOf } from "../support/json.ts";
import type { Known, Refusal } from "./protocol.ts";

/** How the files that the APIs take begin, as Latin-1. */
const MAGIC: Record<string, RegExp> = {
  "image/png": /^\x89PNG/,
  "image/jpeg": /^\xff\xd8\xff/,
  "image/gif": /^GIF8/,
  "image/webp": /^RIFF/,
};

/** What a proxy sends for a key that it took for a secret, or that it did not have. */
const NO_KEY = /[^\w.+/=:~-]|\.\.\.|^(undefined|null|none|x+)$|redacted|masked|hidden/i;

export function invalid(message: string): Refusal {
  return { status: 400, message };
}

/** A refusal that rests on our lists of what the API knows, which a newer agent may have outgrown. */
export function unlisted(message: string): Refusal {
  return { ...invalid(message), isUnlisted: true };
}

/**
 * Refuses a credential that is missing, or that is the cell's own in a mangled form. Any other passes, since a gateway
 * may hold a key of its own.
 */
export function keyFault(
  key: string | undefined,
  { credential }: Known,
  statuses: { missing: number; mangled: number },
): Refusal | undefined {
  if (!credential || key === credential) return undefined;
  if (!key)
    return { status: statuses.missing, message: "The request has no credential.", isOfCredential: true };
  const isMangled = key.includes(credential) || credential.includes(key) || NO_KEY.test(key);
  return isMangled
    ? { status: statuses.mangled, message: "The credential was altered.", isOfCredential: true }
    : undefined;
}

/** The refusal that an API gives where several apply. One that rests on our lists of names comes last. */
export function firstOf(refusals: (Refusal | undefined)[]): Refusal | undefined {
  return refusals.find((each) => each && !each.isUnlisted) ?? refusals.find(Boolean);
}

/** Where a body departs from its schema. A custom message in the schema continues a sentence that begins with the place. */
export function misfitIn(schema: z.ZodType, body: unknown): Refusal | undefined {
  const issues = schema.safeParse(body, { reportInput: true, error: wordsFor }).error?.issues ?? [];
  return firstOf(issues.flatMap((issue) => refusalsFor(issue, [])));
}

/** Fields that may hold anything, from a list with white space between their names. */
export function named(names: string): Record<string, z.ZodOptional<z.ZodUnknown>> {
  return Object.fromEntries((names.match(/\S+/g) ?? []).map((name) => [name, z.unknown().optional()]));
}

export function textOrList(element: z.ZodType): z.ZodType {
  return z.union([z.string(), z.array(element)], {
    error: ({ input }) => (input === undefined ? undefined : "is of the wrong type"),
  });
}

/** What is wrong with a file in base64, as the end of a sentence. Unless `isExact`, an image may be of another format than it is said to be. */
export function fileFault(mediaType: string, data: string, isExact = false): string | undefined {
  const digits = data.replace(/\s/g, "").replace(/==?$/, "");
  if (!digits || /[^\w+/-]/.test(digits) || digits.length % 4 === 1) return "is not valid base64";
  const start = Buffer.from(digits.slice(0, 1400), "base64").toString("latin1");
  if (mediaType in MAGIC && !Object.values(MAGIC).some((magic) => magic.test(start))) return "holds no image";
  if (isExact && MAGIC[mediaType]?.test(start) === false) return "is not of its media type";
  return mediaType === "application/pdf" && !start.includes("%PDF-") ? "holds no PDF" : undefined;
}

function wordsFor({ code, input }: z.core.$ZodRawIssue): string {
  if (input === undefined) return "is missing";
  if (code === "unrecognized_keys") return "has an unknown field";
  if (code === "too_big") return "is too long";
  if (code === "too_small") return typeof input === "number" ? "is too small" : "is empty";
  return code === "invalid_type" ? "is of the wrong type" : "has a value that the API does not know";
}

function refusalsFor(issue: z.core.$ZodIssue, within: PropertyKey[]): Refusal[] {
  const path = [...within, ...issue.path];
  const branches = issue.code === "invalid_union" ? issue.errors : [];
  const meant = branches.find((each) => !each.some((one) => one.code === "invalid_type" && !one.path.length));
  if (meant) return meant.flatMap((inner) => refusalsFor(inner, path));
  const name = issue.code === "invalid_union" && issue.discriminator && dig(issue.input, issue.discriminator);
  const message = `${z.core.toDotPath(path) || "The body"} ${issue.message}.`;
  return [issue.code === "unrecognized_keys" || stringOf(name) ? unlisted(message) : invalid(message)];
}
