/** Cuts a text as a model's tokens do. No character is cut, and an empty text has no fragment. */
export function fragmentsOf(text: string): string[] {
  return text.match(/.{1,4}/gsu) ?? [];
}
