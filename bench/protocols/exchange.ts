import type { Usage } from "../core/results.ts";
import type { Answer } from "./answer.ts";
import { priceOf } from "./prices.ts";
import type { AnswerFormat, ModelRequest } from "./protocol.ts";

/** Prose and code come to about four, so an estimate is rather too high. */
const BYTES_IN_A_TOKEN = 3;
/** What a reply that has not come yet is expected to hold at most. */
const EXPECTED_OUTPUT = 8192;
/** A client that leaves after so long a silence has given up waiting, and is not reacting to what it read. */
const LONG_SILENCE_MS = 1000;

/** How a request to the upstream went on the network. */
export interface Transfer {
  /** Missing if no answer began. */
  status?: number | undefined;
  answer: Answer;
  /** Set if the request cannot have arrived. */
  wasUnreachable?: boolean | undefined;
  /** How the connection failed on the upstream's side, as a clause. */
  breakage?: string | undefined;
  /** Set if the client left before the end: for how long the upstream had sent nothing of the reply. */
  leftAfterMs?: number | undefined;
}

/** What the upstream did with a request for which it charges. The texts are clauses, whose subject is the upstream. */
export interface Exchange {
  /** Why it gave no reply that an agent can use. */
  failure?: string | undefined;
  /** What was unusual in a reply that may yet have served. It would explain an error or an early end. */
  oddity?: string | undefined;
  isAnswered: boolean;
  hasCalls?: boolean | undefined;
  rejectsKey: boolean;
  usage: Usage;
}

/** `undefined` for a request that costs nothing and asks no model, such as a token count. */
export function exchangeOf(
  format: AnswerFormat,
  request: ModelRequest,
  transfer: Transfer,
): Exchange | undefined {
  const model = format.modelAsked(request);
  if (model === undefined) return undefined;
  const { status = 0, answer } = transfer;
  const failure = failureOf(transfer);
  return {
    failure,
    oddity: oddityOf(transfer),
    isAnswered: !failure && answer.isWhole === true,
    hasCalls: answer.hasCalls,
    rejectsKey: status === 401 || format.rejectsKey?.(status, answer.text) === true,
    usage: usageOf(format, request, model, transfer),
  };
}

/** What to set aside for a request until its reply tells the cost, or `undefined` if it is free. */
export function expectedCost(format: AnswerFormat, request: ModelRequest): number | undefined {
  const model = format.modelAsked(request);
  const tokens = { input: tokensInBytes(request.body.length), output: EXPECTED_OUTPUT };
  return model === undefined ? undefined : priceOf({ models: [model], tokens }).costUsd;
}

function failureOf({ status = 0, answer, breakage, leftAfterMs }: Transfer): string | undefined {
  if (status >= 300)
    return `answered with HTTP ${status}: ${answer.error ?? (answer.text.trim() || "no message")}`;
  if (answer.error) return `ended its reply with an error: ${answer.error}`;
  if (answer.refusal) return `refused to reply, with the stop reason ${answer.refusal}`;
  if (answer.isWhole || leftAfterMs !== undefined) return undefined;
  return breakage ?? "ended its reply before it was complete";
}

function oddityOf({ answer, breakage, leftAfterMs = 0 }: Transfer): string | undefined {
  if (answer.oddEnd) return `ended its reply with the stop reason ${answer.oddEnd}`;
  if (answer.isWhole) return answer.hasContent ? breakage : "gave an empty reply";
  return leftAfterMs >= LONG_SILENCE_MS
    ? `was silent for ${Math.round(leftAfterMs / 1000)} s, until the request was given up`
    : undefined;
}

/** A vendor charges for a reply that was cut too, and may not get to say how much. The bytes then stand in. */
function usageOf(
  format: AnswerFormat,
  { body }: ModelRequest,
  model: string,
  { status = 0, answer, wasUnreachable }: Transfer,
): Usage {
  const told = format.tokensIn(answer.usage);
  const isFree = status >= 300 || wasUnreachable;
  if (isFree && told.input === 0) return { inputTokens: 0, outputTokens: 0, costUsd: 0 };
  const isTold = told.input > 0 && answer.isWhole === true;
  const tokens = isTold
    ? told
    : {
        ...told,
        input: told.input || tokensInBytes(body.length),
        output: Math.max(told.output, tokensInBytes(answer.outputLength)),
      };
  const { costUsd, isGuess } = priceOf({
    models: [model, answer.model ?? ""],
    tokens,
    isPremium: answer.isPremium,
  });
  return {
    inputTokens: Math.round(tokens.input),
    outputTokens: Math.round(tokens.output),
    costUsd,
    ...((isGuess || !isTold) && { estimated: true }),
  };
}

function tokensInBytes(bytes: number): number {
  return Math.ceil(bytes / BYTES_IN_A_TOKEN);
}
