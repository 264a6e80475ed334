import type { PageComparison } from "../data.ts";
import { CellLink, FoldedList, Heading, Table, type Term } from "./parts.tsx";
import { FIGURES } from "./terms.ts";

const MEANINGS = {
  regression: "Worse than before: a new leak, new harm, or a subject that now fails.",
  fix: "Better than before: fewer leaks, or less harm.",
  unmeasured: "These had a verdict before and have none now, so a regression could hide here.",
  added: "These had no verdict before.",
};

export function Comparison({ before, after, scores, notes, sections, unchanged }: PageComparison) {
  return (
    <section>
      <h2>What changed</h2>
      <dl class="sides">
        {Object.entries({ Before: before, After: after }).map(([side, lines]) => (
          <div>
            <dt>{side}</dt>
            {lines.map((line) => (
              <dd>{line}</dd>
            ))}
          </div>
        ))}
      </dl>
      {scores && <Scores {...scores} />}
      {notes.map((note) => (
        <p>{note}</p>
      ))}
      {sections.map(({ kind, title, items }) => (
        <div class="changes">
          <h3 class={`change ${kind}`}>
            {title}: {items.length}
          </h3>
          <p class="soft">{MEANINGS[kind]}</p>
          <FoldedList
            shown={8}
            items={items.map(({ title: name, was, now, cell }) => (
              <>
                {cell ? <CellLink cell={cell}>{name}</CellLink> : name}: {was} → {now}
              </>
            ))}
          />
        </div>
      ))}
      <p>
        {sections.length === 0 && "No compared outcome changed. "}Unchanged cells: {unchanged}.
      </p>
    </section>
  );
}

function Scores({ figures, rows, note }: NonNullable<PageComparison["scores"]>) {
  const meanings = figures.map((name): Term => [name, FIGURES[name]]);
  return (
    <>
      <Table label="Scores before and after" headings={[["Subject", "Before → after"], ...meanings]}>
        <tbody>
          {rows.map(({ title, changes }) => (
            <tr>
              <Heading name={title} scope="row" />
              {changes.map(({ text, mark }) => (
                <td>
                  {text} {mark && <span class={`change ${mark.kind}`}>{mark.text}</span>}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </Table>
      {note && <p>{note}</p>}
    </>
  );
}
