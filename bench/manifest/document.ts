import { readFile } from "node:fs/promises";
import { codeOf, messageOf, UsageError } from "../support/errors.ts";
import { noteInput } from "../support/inputs.ts";

/** Reads a YAML or JSON file. */
export async function readDocument(path: string): Promise<unknown> {
  const text = await readText(path);
  if (!path.endsWith(".json")) return parseYaml(text, path);
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new UsageError(
      `${path} is not valid JSON: ${messageOf(error)}. Look for a comment, or a comma too many or too few.`,
    );
  }
}

/** Reads a file as editors save it: in UTF-8 or UTF-16, with any line ends, with or without a BOM. */
export async function readText(path: string): Promise<string> {
  noteInput(path);
  const bytes = await readFile(path).catch((error: unknown) => {
    const cause = codeOf(error) === "ENOENT" ? "there is no such file" : messageOf(error);
    throw new UsageError(`${path} cannot be read: ${cause}. Check the path.`);
  });
  return decode(bytes, path).replace(/\r\n?/g, "\n");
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
    throw new UsageError(
      `${path} is not valid YAML: ${messageOf(error).trimEnd()}\nIndent with spaces, and quote a value that holds ": " or starts with "{".`,
    );
  }
}

function decode(bytes: Buffer, path: string): string {
  const mark = bytes.toString("hex", 0, 2);
  const encoding = mark === "fffe" ? "utf-16le" : mark === "feff" ? "utf-16be" : "utf-8";
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    throw new UsageError(`${path} is not valid ${encoding.toUpperCase()}. Save it as UTF-8.`);
  }
}
