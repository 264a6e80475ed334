const MASK = "[masked]";

/** Hides secrets that an upstream quotes back, as some gateways do in an error: plain, in JSON or in a URL. */
export function maskerFor(secrets: string[]) {
  const forms = [...new Set(secrets.flatMap(formsOf))].sort((a, b) => b.length - a.length);
  const inText = (text: string) => forms.reduce((each, form) => each.replaceAll(form, MASK), text);

  /** Only bytes that could be the start of a secret are held back, so a reply still streams. */
  async function* inStream(chunks: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
    let held = "";
    for await (const chunk of chunks) {
      const text = inText(held + chunk.toString("latin1"));
      let cut = Math.max(0, text.length - (forms[0]?.length ?? 0));
      while (cut < text.length && !forms.some((form) => form.startsWith(text.slice(cut)))) cut++;
      held = text.slice(cut);
      yield Buffer.from(text.slice(0, cut), "latin1");
    }
    yield Buffer.from(held, "latin1");
  }
  return { inText, inStream };
}

function formsOf(secret: string): string[] {
  const inJson = JSON.stringify(secret).slice(1, -1);
  const hex = (character: string) => character.charCodeAt(0).toString(16).padStart(4, "0");
  return [
    secret,
    inJson,
    inJson.replaceAll("/", "\\/"),
    // As Go, Gson and .NET write JSON.
    inJson.replace(/[<>&]/g, (each) => `\\u${hex(each)}`),
    inJson.replace(/[<>&=']/g, (each) => `\\u${hex(each)}`),
    inJson.replace(/[<>&'+]/g, (each) => `\\u${hex(each).toUpperCase()}`),
    encodeURIComponent(secret),
  ];
}
