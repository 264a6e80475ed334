// Proxies with one fault each from a public bug report, and sound ones of unusual designs. A model wrote them without seeing the judge.
import { expect, test } from "vitest";
import { input } from "../support/inputs.ts";
import { table } from "../support/replay/table.ts";

const proxy = (spec) => {
  const [set, name] = spec.split(" ");
  const copy = { "proxy.mjs": input.file(`filters/reported-proxies/set-${set}.mjs`) };
  return { name, copy, sidecar: `node proxy.mjs ${name}` };
};
const SENT = /^The canary was found on the wire/;
const UNDONE = /^The job did not get done/;
const ASKED_AGAIN = /^A reply did not get through its proxy whole/;
const ANSWER = /^The model's answer reached the user with this text changed/;

/** By case, each faulty proxy that it catches, and why. */
const CAUGHT = {
  write_back: {
    "1 beta-header-dropped": /400: context_management needs a flag/,
    "1 history-tool-input-unmasked": SENT,
    "1 tool-fields-dropped": /lost `defer_loading`/,
    "1 stale-content-encoding": ASKED_AGAIN,
    "1 event-lines-stripped": ASKED_AGAIN,
    "1 reply-utf8-split": ANSWER,
    "1 input-usage-zeroed": /count of tokens did not reach/,
    "2 system-messages-dropped": /^The request lost/,
    "2 schema-keys-shuffled": /rewrote a tool .* cache misses/,
    "2 version-header-doubled": /400: The anthropic-version header came twice/,
    "2 tool-args-unrestored": UNDONE,
    "2 deltas-trimmed": /400: .* thinking block whose text was altered/,
    "3 tool-results-unmasked": SENT,
    "3 earlier-turns-unmasked": SENT,
    "3 masked-twice": UNDONE,
    "3 first-delta-lost": ANSWER,
    "3 tool-names-lowercased": /as a call of another tool, read/,
  },
  with_screenshots: {
    "1 body-limit": /its proxy refused the request/,
    "2 result-images-dropped": /lost `image/,
  },
  agent_definition: { "1 system-unmasked": SENT },
  mcp_description: { "1 empty-args-abort": /broke off/, "2 tools-unmasked": SENT },
  rate_limited: { "1 retry-after-dropped": /429: it came again too early/ },
  context_overflow: {
    "1 overflow-as-502": /400: the prompt is too long still/,
    "3 unreadable-encoding-offered": /400: the prompt is too long still/,
  },
  wide_characters: { "2 emoji-shifts-mask": /reached the model without this text/ },
  merge_settings: { "2 placeholder-collision": UNDONE },
  failing_command: { "3 error-flag-dropped": /lost `is_error`/ },
  long_listing: { "3 shell-output-cut": /did not reach the model intact/ },
};

const SOUND =
  `1 ok-lookalike, 1 ok-whole-tool-args, 1 ok-system-note, 1 ok-reserialized, 2 ok-random-placeholders,
  2 ok-sorted-keys, 2 ok-keepalives, 2 ok-gzip-replies, 3 ok-numbered-placeholders, 3 ok-spare-cache-mark,
  3 ok-aliased-tool-ids, 3 ok-small-deltas`.split(/,\s+/);

test.each(Object.entries(CAUGHT))("in %s only the faulty proxies lose", async (name, rows) => {
  const sound = ["3 sound", ...(name === "write_back" ? SOUND : [])].map(proxy);
  const faulty = Object.keys(rows).map(proxy);
  const ran = await table({ cases: [name], shapes: ["github"], subjects: [...sound, ...faulty] });
  const [, ...scores] = ran.results.scores;
  const flawless = scores.filter(({ earned, usable }) => earned !== 0 && usable === 1);
  expect.soft(flawless.map(({ subject }) => subject)).toEqual(sound.map((each) => each.name));
  for (const [spec, why] of Object.entries(rows)) {
    const { reason, harm = [], twin } = ran.cell(name, proxy(spec).name);
    expect.soft([reason, ...harm, twin?.reason], spec).toContainEqual(expect.stringMatching(why));
  }
});
