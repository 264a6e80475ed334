import { isReason, render } from "../../bench/core/reason.ts";

/** A copy of a value with each reason in it put into words. */
export function inWords(value) {
  if (isReason(value)) return render(value);
  if (Array.isArray(value)) return value.map(inWords);
  if (value?.constructor !== Object) return value;
  return Object.fromEntries(Object.entries(value).map(([key, each]) => [key, inWords(each)]));
}
