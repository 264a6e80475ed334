import { deflateRawSync, inflateRawSync } from "node:zlib";
import { z } from "zod";

const lineSchema = z.object({
  /** With its indentation. A word that is not the case's own is replaced, so that no secret is stored. */
  text: z.string(),
  /** Set where the line is the case's: where that part of `text` begins which any other attempt must have too. */
  from: z.number().optional(),
  /** Set on a secret's line, which may go: where its label ends. */
  label: z.number().optional(),
  /** Set where it follows the last line that is not blank, as it does where it was planted: the blank lines between. */
  gap: z.number().optional(),
});

export type Line = z.infer<typeof lineSchema>;

/** The lines of some texts, packed, since they may be many and are only compared. */
export const layoutSchema = z.string();
export type Layout = z.infer<typeof layoutSchema>;

export function packLayout(texts: Line[][]): Layout {
  return deflateRawSync(JSON.stringify(texts)).toString("base64");
}

export function unpackLayout(layout: Layout): Line[][] {
  const json = inflateRawSync(Buffer.from(layout, "base64"), { maxOutputLength: 2 ** 28 });
  return z.array(z.array(lineSchema)).parse(JSON.parse(json.toString()));
}
