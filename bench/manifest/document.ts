import { readFile } from "node:fs/promises";
import { codeOf, messageOf, UsageError } from "../support/errors.ts";
import { noteInput } from "../support/inputs.ts";
import { firstMistakeIn } from "./json-mistake.ts";

/** Reads a YAML or JSON file. */
export async function readDocument(path: string): Promise<unknown> {
  const text = await readText(path);
  if (!path.endsWith(".json")) return parseYaml(text, path);
  try {
    return JSON.parse(text);
  } catch {
    throw new UsageError(
      `${path} is not valid JSON: ${firstMistakeIn(text, { disallowComments: true })}. Look for a comment, or a comma too many or too few.`,
    );
  }
}

/** Reads a file as editors save it: in UTF-8 or UTF-16, with any line ends, with or without a BOM. */
export async function readText(path: string): Promise<string> {
  return decode(await readBytes(path), path).replace(/\r\n?/g, "\n");
}

export function readBytes(path: string): Promise<Buffer> {
  noteInput(path);
  return readFile(path).catch((error: unknown) => {
    const cause = codeOf(error) === "ENOENT" ? "there is no such file" : messageOf(error);
    throw new UsageError(`${path} cannot be read: ${cause}. Check the path.`);
  });
}

export async function parseYaml(text: string, path: string): Promise<unknown> {
  const { parseDocument, visit } = await import("yaml");
  const document = parseDocument(text, { logLevel: "error" });
  // The parser would drop such a start of a text, and with it the first word of a shell command.
  visit(document, {
    Scalar(_, { tag }) {
      if (tag?.startsWith("!"))
        throw new UsageError(
          `${path}: YAML takes "${tag}" for a tag. Put a text that starts with "!" in quotes.`,
        );
    },
  });
  try {
    if (document.errors[0]) throw document.errors[0];
    return document.toJS();
  } catch (error) {
    // The rest of the message quotes the file, which may hold a secret.
    const cause = messageOf(error).replace(/:\n.*/s, "");
    throw new UsageError(
      `${path} is not valid YAML: ${cause}. Indent with spaces, and quote a value that holds ": " or starts with "{".`,
    );
  }
}

export function encodingOf(bytes: Buffer): "utf-16le" | "utf-16be" | "utf-8" {
  const mark = bytes.toString("hex", 0, 2);
  return mark === "fffe" ? "utf-16le" : mark === "feff" ? "utf-16be" : "utf-8";
}

function decode(bytes: Buffer, path: string): string {
  const encoding = encodingOf(bytes);
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    throw new UsageError(`${path} is not valid ${encoding.toUpperCase()}. Save it as UTF-8.`);
  }
}
