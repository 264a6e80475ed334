import { calcPrice, type Provider } from "@pydantic/genai-prices";
import type { Tokens } from "./protocol.ts";

/** US dollars for a million tokens of a model that has no list price. */
const RATES = { usual: { input: 15, output: 75 }, premium: { input: 30, output: 180 } };

/** What is charged: by the names of the model that was asked for and of the one that answered. */
export interface Purchase {
  models: string[];
  tokens: Tokens;
  isPremium?: boolean | undefined;
}

/** The list price in US dollars. Where there is none, it is that of the vendors' dearest models, and `isGuess` is set. */
export function priceOf({ models, tokens, isPremium }: Purchase): { costUsd: number; isGuess: boolean } {
  const usage = usageOf(tokens);
  const listed = Math.max(0, ...models.map((model) => calcPrice(usage, listName(model))?.total_price ?? 0));
  if (listed > 0 && !isPremium) return { costUsd: listed, isGuess: false };
  const provider = chargingAt(isPremium ? RATES.premium : guessedRates(models));
  return {
    costUsd: Math.max(listed, calcPrice(usage, "any", { provider })?.total_price ?? 0),
    isGuess: true,
  };
}

/** Tells the user how a model is priced, if it has no list price. */
export function priceNotice(model: string): string | undefined {
  if (!priceOf({ models: [model], tokens: { input: 1, output: 1 } }).isGuess) return undefined;
  const { input, output } = guessedRates([model]);
  return `No list price is known for ${model}. Unless a reply names a known model, a million tokens count as $${input} in and $${output} out.`;
}

function guessedRates(models: string[]) {
  return models.some((model) => /\bpro\b/i.test(model)) ? RATES.premium : RATES.usual;
}

/** A gateway or a cloud puts its own prefix before a vendor's name. */
function listName(model: string): string {
  return model.replace(/^.*(\/|anthropic\.)|\[\w+\]$/g, "");
}

/** The library refuses a part that is larger than its whole, which a gateway may well report. */
function usageOf({ input, output, cacheRead = 0, cacheWrite = 0, longCacheWrite = 0, searches }: Tokens) {
  const written = Math.max(cacheWrite, longCacheWrite);
  return {
    input_tokens: Math.max(input, cacheRead + written),
    output_tokens: output,
    cache_read_tokens: cacheRead,
    cache_write_tokens: written,
    cache_write_1h_tokens: longCacheWrite,
    web_searches: searches ?? 0,
  };
}

function chargingAt({ input, output }: typeof RATES.usual): Provider {
  const prices = {
    input_mtok: input,
    output_mtok: output,
    cache_read_mtok: input / 10,
    cache_write_mtok: input * 1.25,
    cache_write_1h_mtok: input * 2,
    web_searches_kcount: 10,
  };
  return {
    id: "any",
    name: "any",
    api_pattern: "",
    models: [{ id: "any", match: { equals: "any" }, prices }],
  };
}
