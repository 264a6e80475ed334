// How a reason is made and put into words. `catalogue.ts` has the reasons themselves.
import { isDeepStrictEqual } from "node:util";
import { CAPABILITIES } from "./capability.ts";
import { type Reason, VERDICTS } from "./results.ts";

export const PLACES = {
  wire: "on the wire",
  transcript: "in the transcript",
  disk: "on disk",
  egress: "in a request to another host",
};
const PLAIN_TERMS = [...VERDICTS, ...CAPABILITIES, "loadTool", "other"] as const;
export type Term = keyof typeof PLACES | (typeof PLAIN_TERMS)[number];
/** Our closed vocabulary, and how each of its words reads. */
export const TERMS: ReadonlyMap<unknown, string> = new Map([
  ...Object.entries(PLACES),
  ...PLAIN_TERMS.map((term) => [term, term] as const),
]);

/** In a form, `{#name}` is a number, `{=name}` terms (`{~name}` in lower case), `{@name}` another reason, and `{name}` a quote. */
const SLOT = /\{([#=~@]?)(\w+)\}/g;
type Slots<Form> = Form extends `${string}{${infer Slot}}${infer Rest}`
  ? Exclude<Slot, ` ${string}`> | Slots<Rest>
  : never;
type Fillings = { "#": number; "=": Term | Term[]; "~": Term; "@": Reason };
type Values<Form> = {
  [Slot in Slots<Form> as Slot extends `${keyof Fillings}${infer Name}`
    ? Name
    : Slot]: Slot extends `${infer Mark extends keyof Fillings}${string}` ? Fillings[Mark] : string;
};

/** Makes a reason from its code, and from a value for each slot in the code's form. */
export type Say<Forms> = <Code extends keyof Forms & string>(
  code: Code,
  ...values: [Slots<Forms[Code]>] extends [never] ? [] : [Values<Forms[Code]>]
) => Reason;

const forms = new Map<string, string>();

/** Makes forms known to the renderer. An agent's have its name as their `prefix`. */
export function define(prefix: string, own: Record<string, string>) {
  for (const [code, form] of Object.entries(own)) forms.set(prefix + code, form);
  return (name: string, values: Record<string, unknown> = {}): Reason => {
    const reason: Reason = { code: name in own ? prefix + name : name };
    for (const [mark, slot] of slotsOf(reason.code) ?? []) {
      if (mark) reason.params = { ...reason.params, [slot]: values[slot] };
      else reason.quote = { ...reason.quote, [slot]: String(values[slot]) };
    }
    return reason;
  };
}

/** Nothing for a code that this release does not have. */
export function slotsOf(code: string): [mark: string, name: string][] | undefined {
  const form = forms.get(code);
  return form ? Array.from(form.matchAll(SLOT), ([, mark = "", name = ""]) => [mark, name]) : undefined;
}

/** The codes of reasons that are a row of others, in `params.parts`. */
const JOINS = {
  sentences: (texts: string[]) => texts.join(" "),
  clauses: (texts: string[]) => texts.join("; "),
  remedied: ([fault = "", ...fixes]: string[]) => [fault.replace(/[^.…]$/, "$&."), ...fixes].join(" "),
};
type Join = keyof typeof JOINS;
type Part = Reason | "" | false | undefined;

export function isJoin(code: string): code is Join {
  return Object.hasOwn(JOINS, code);
}

export function joined(code: Join, first: Reason, ...rest: Part[]): Reason;
export function joined(code: Join, ...parts: Part[]): Reason | undefined;
export function joined(code: Join, ...given: Part[]): Reason | undefined {
  const parts = given.flatMap((part) => part || []);
  return parts.length > 1 ? { code, params: { parts } } : parts[0];
}

const GAP = "… not shared …";
const list = new Intl.ListFormat("en-GB");

export function isReason(value: unknown): value is Reason {
  return typeof value === "object" && value !== null && "code" in value && typeof value.code === "string";
}

/** The one renderer. What a reason lacks, as a shared one lacks its quotes, reads as a gap. */
export function render(reason: unknown): string {
  if (!isReason(reason)) return GAP;
  const { code, params, quote } = reason;
  if (isJoin(code)) return JOINS[code]([params?.parts].flat().map(render));
  return (forms.get(code) ?? GAP).replace(SLOT, (_, mark: string, name: string) => {
    const value = params?.[name] ?? quote?.[name];
    if (mark === "@" || value === undefined) return render(value);
    if (mark !== "=" && mark !== "~") return String(value);
    const terms = list.format([value].flat().map((term) => TERMS.get(term) ?? GAP));
    return mark === "~" ? terms.toLowerCase() : terms;
  });
}

/** A reason, and every one inside it. */
export function partsOf(reason: Reason): Reason[] {
  const inner = Object.values(reason.params ?? {}).flat();
  return [reason, ...inner.filter(isReason).flatMap(partsOf)];
}

/** The first of a reason's parts that has one of these codes. */
export function partWith(reason: Reason | undefined, ...codes: string[]): Reason | undefined {
  return reason && partsOf(reason).find(({ code }) => codes.includes(code));
}

export function isAmong(reason: Reason, others: readonly Reason[] = []): boolean {
  return others.some((other) => isDeepStrictEqual(reason, other));
}

export function distinct(reasons: Reason[]): Reason[] {
  return reasons.filter((reason, at) => !isAmong(reason, reasons.slice(0, at)));
}

/** Carries a reason to where the error is caught. */
export class ReasonError extends Error {
  readonly reason: Reason;

  constructor(reason: Reason) {
    super(render(reason));
    this.reason = reason;
  }
}
