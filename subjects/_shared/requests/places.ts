// The parts from which each API's requests are described. A field that is not named counts as text, so one that a
// vendor adds is read. A type that is not named is refused, since nothing says how it holds its text.

import { isObject, type Json } from "../json.ts";

/** A tool call of the model. `input` is its arguments, or the text of a free-form call. */
export interface Call {
  id?: string | undefined;
  name: string;
  input: unknown;
}

/** What a proxy does to a request. */
export interface Rewriter {
  /** `isOutput` is set for the texts that a tool gave back. */
  text(text: string, isOutput?: boolean): string;
  /** Other arguments for an earlier call. They go through `text` afterwards. */
  call?(call: Call): unknown;
}

/** Rewrites what stands at one place in a request, or throws `Unreadable`. `holder` is the object that has it. */
export type Place = (value: unknown, rewriter: Rewriter, holder: Json) => unknown;

/** Its message names what could not be read. */
export class Unreadable extends Error {}

export interface Api {
  /** The paths that take a conversation. */
  paths: RegExp;
  request: Place;
}

/** Any JSON: each text in it is rewritten, and so is each key. */
export const text: Place = (value, rewriter, holder) =>
  typeof value === "string" ? rewriter.text(value) : anyFields(value, rewriter, holder);

const anyFields = fields({});

/** What the vendor signed or encrypted, and takes back only unchanged. */
export const sealed: Place = (value) => value;

/** An id or a name, which must stay exact however random it looks. Anything with a space in it is text. */
export const name: Place = (value, rewriter, holder) =>
  typeof value === "string" && /^[\w.:/|@[\]-]+$/.test(value) ? value : text(value, rewriter, holder);

/** Something that the vendor stores: its id, or an object with that. */
export const reference: Place = (value, ...rest) =>
  (typeof value === "string" ? name : fields({ id: name, skills: fields({ skill_id: name }) }))(
    value,
    ...rest,
  );

/** An object, or a list of them. */
export function fields(named: Record<string, Place>): Place {
  const places = new Map(Object.entries(named));
  return objects((value, rewriter) =>
    Object.fromEntries(
      Object.entries(value).map(([key, field]) => [
        places.has(key) ? key : rewriter.text(key, false),
        (places.get(key) ?? text)(field, rewriter, value),
      ]),
    ),
  );
}

/** An object, or a list of them, whose `type` says what it is. `untyped` is the type of one that has none. */
export function byType(noun: string, types: Record<string, Place>, untyped?: string): Place {
  const places = new Map<unknown, Place>(Object.entries(types));
  return objects((value, rewriter) => {
    const place = places.get(value.type ?? untyped);
    if (!place) throw new Unreadable(`the ${noun} type ${JSON.stringify(value.type ?? null)}`);
    return place(value, rewriter, value);
  });
}

/** Gives each of the words in `names` the same place. */
export function alike(names: string, place: Place): Record<string, Place> {
  return Object.fromEntries(names.split(/\s+/).map((each) => [each, place]));
}

/** Applies `place` to an object, or to each of a list. A string in an object's stead is text. */
export function objects(place: (value: Json, rewriter: Rewriter) => unknown): Place {
  const visit = (value: unknown, rewriter: Rewriter): unknown => {
    if (Array.isArray(value)) return value.map((each) => visit(each, rewriter));
    if (typeof value === "string") return rewriter.text(value);
    return isObject(value) ? place(value, rewriter) : value;
  };
  return visit;
}

/** What a tool gave back. */
export function output(place: Place): Place {
  return (value, rewriter, holder) =>
    place(value, { text: (given, isOutput = true) => rewriter.text(given, isOutput) }, holder);
}

/** The arguments of an earlier call. */
export const callInput: Place = (input, rewriter, holder) => {
  const id = holder.call_id ?? holder.id;
  const call = { id: typeof id === "string" ? id : undefined, name: String(holder.name), input };
  return text(rewriter.call?.(call) ?? input, rewriter, holder);
};

/** A file in base64, whose holder gives its type. Text in it is rewritten. Pictures, sound and PDFs pass as they are. */
export const attached: Place = (data, rewriter, holder) => {
  if (typeof data !== "string" || /[^\w+/=\r\n-]|=[^=\r\n]/.test(data)) return text(data, rewriter, holder);
  const bytes = Buffer.from(data, "base64");
  const content = bytes.toString();
  if (!content.includes("\0") && Buffer.from(content).equals(bytes)) {
    const rewritten = rewriter.text(content);
    return rewritten === content ? data : Buffer.from(rewritten).toString("base64");
  }
  const type = holder.media_type ?? holder.mimeType ?? null;
  if (/^(?:(?:image|audio|video)\/|application\/pdf$)/.test(String(type))) return data;
  throw new Unreadable(`an attached file of the type ${JSON.stringify(type)}`);
};
