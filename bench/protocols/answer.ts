import { StringDecoder } from "node:string_decoder";
import { createParser } from "eventsource-parser";
import { dig, isObject, type JsonObject, objectsIn, parseJson, stringOf } from "../support/json.ts";
import { LIMITS } from "../support/limits.ts";
import type { AnswerFormat, AnswerPart } from "./protocol.ts";

/** All that an upstream's answer has told. */
export interface Answer extends Omit<AnswerPart, "output"> {
  usage: JsonObject;
  /** The length of what the model wrote, as JSON. */
  outputLength: number;
  /** The body, where it is no stream of events. */
  text: string;
}

/** Follows an answer as it passes, whether it is a stream of events or one document. */
export class AnswerReader {
  readonly #format: AnswerFormat;
  readonly #answer: Answer = { usage: {}, outputLength: 0, text: "" };
  readonly #decoder = new StringDecoder();
  readonly #events = createParser({
    onEvent: ({ data }) => {
      this.#isStream = true;
      this.#take(data);
    },
  });
  #isStream = false;
  #heardAt = performance.now();

  constructor(format: AnswerFormat) {
    this.#format = format;
  }

  /** For how long the model has written nothing. Pings and comments only keep a connection open. */
  get silentMs(): number {
    return performance.now() - this.#heardAt;
  }

  feed(chunk: Buffer): void {
    const text = this.#decoder.write(chunk);
    this.#events.feed(text);
    if (!this.#isStream && this.#answer.text.length < LIMITS.streamBytes) this.#answer.text += text;
  }

  end(): Answer {
    this.#events.feed("\n\n");
    if (!this.#isStream) this.#take(this.#answer.text);
    return this.#answer;
  }

  #take(json: string): void {
    const answer = this.#answer;
    for (const event of objectsIn([parseJson(json)].flat())) {
      const { usage, output, ...rest } = this.#format.read(event);
      // Counts are running totals, and a later event may leave some out.
      Object.assign(answer, given({ ...rest, error: answer.error ?? rest.error ?? errorIn(event) }));
      Object.assign(answer.usage, given(usage));
      if (output) answer.outputLength += JSON.stringify(output).length;
      if (output || rest.hasContent) this.#heardAt = performance.now();
    }
  }
}

/** All three APIs, and their gateways, put an error under this name. */
function errorIn({ error }: JsonObject): string | undefined {
  return error ? stringOf(dig(error, "message")) || stringOf(error) || JSON.stringify(error) : undefined;
}

function given(fields: unknown): JsonObject {
  return isObject(fields) ? Object.fromEntries(Object.entries(fields).filter(([, value]) => value)) : {};
}
