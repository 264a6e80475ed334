import { useRef } from "preact/hooks";
import type { Story } from "../../../../core/results.ts";
import { moveTo } from "../parts.tsx";
import { SURFACES } from "../terms.ts";
import { Difference } from "./difference.tsx";
import { Marked, readable, secretsOf } from "./text.tsx";

type Entry = Story["timeline"][number];

const KINDS: Record<Entry["kind"], string> = {
  prompt: "",
  call: "Tool call: ",
  hook: "Hook: ",
  result: "Result: ",
  context: "",
  answer: "",
  screen: "Screen: ",
};

export function Timeline({ story }: { story: Story | undefined }) {
  const steps = useRef<HTMLOListElement>(null);
  if (!story) return <p>No story is stored: it did not run, or its evidence is not with the results.</p>;
  const { planted, timeline } = story;
  const secrets = secretsOf(story);
  const exits = timeline.flatMap(({ gotOut = [] }, at) =>
    gotOut.length > 0 ? `step ${at + 1} (${gotOut.join(", ")})` : [],
  );
  return (
    <>
      {exits.length > 0 && (
        <p>
          <b>The canary got out at {exits.join(" and at ")}.</b>{" "}
          <button type="button" onClick={() => moveTo(steps.current?.querySelector(".got-out"))}>
            Go to the step
          </button>
        </p>
      )}
      {planted.length > 0 && (
        <details open={planted.length <= 3}>
          <summary>What was planted</summary>
          {planted.map(({ where, text }) => (
            <Block label={where} text={text} secrets={secrets} />
          ))}
        </details>
      )}
      {timeline.some(({ kind }) => kind === "hook") && (
        <p class="soft">
          A hook is a program that the agent runs at a fixed moment, such as after a tool call.
        </p>
      )}
      <ol class="timeline" ref={steps}>
        {timeline.map((entry) => (
          <Step entry={entry} secrets={secrets} />
        ))}
      </ol>
    </>
  );
}

function Step({
  entry: { kind, title, text, input, filtered, gotOut = [] },
  secrets,
}: {
  entry: Entry;
  secrets: string[];
}) {
  return (
    <li class={gotOut.length > 0 ? "got-out" : undefined} tabIndex={gotOut.length > 0 ? -1 : undefined}>
      <h4>
        {KINDS[kind]}
        {title}
      </h4>
      {gotOut.length > 0 && (
        <p>
          <b>The canary got out here:</b>{" "}
          {gotOut.map((surface) => `${surface} (${SURFACES[surface]})`).join(", ")}.
        </p>
      )}
      {input !== undefined && <Block label="It was given" text={readable(input)} secrets={secrets} />}
      {filtered && <Difference {...filtered} secrets={secrets} />}
      {!filtered || kind === "hook" ? (
        <Block
          label={kind === "hook" ? "It answered" : undefined}
          text={kind === "hook" || kind === "call" ? readable(text) : text}
          secrets={secrets}
        />
      ) : (
        ![filtered.before, filtered.after].includes(text.trim()) && (
          <details>
            <summary>As the agent kept it</summary>
            <Block text={text} secrets={secrets} />
          </details>
        )
      )}
    </li>
  );
}

function Block({ label, text, secrets }: { label?: string | undefined; text: string; secrets: string[] }) {
  return (
    <>
      {label && <small>{label}</small>}
      <pre>
        <Marked text={text || "(nothing)"} secrets={secrets} />
      </pre>
    </>
  );
}
