import { useLayoutEffect, useRef } from "preact/hooks";
import { type CellDetail, detailId, type PageComparison, type Side } from "../../data.ts";
import { type Filter, go } from "../address.ts";
import { readIsland } from "../island.ts";
import { Cell } from "./cell.tsx";

interface Props {
  id: string;
  filter: Filter;
  comparison: PageComparison | undefined;
}

/** Shows the cell that the address names. In a comparison of two runs, it shows that of each. */
export function CellDialog({ id, filter, comparison }: Props) {
  const { before, after } = detailsOf(id);
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const opener = document.activeElement;
    const element = dialog.current;
    element?.showModal();
    return () => {
      element?.close();
      if (opener instanceof HTMLElement) opener.focus();
    };
  }, []);
  const close = (event: Event) => {
    // The address decides what is open.
    event.preventDefault();
    go(filter);
  };
  const shown = after ?? before;

  return (
    <dialog ref={dialog} aria-labelledby="story-title" onCancel={close}>
      <div class="title">
        <h2 id="story-title">{shown?.title ?? "No such cell"}</h2>
        <button type="button" onClick={close}>
          Close
        </button>
      </div>
      {!shown && <p>This report has no cell with the id {id}. The link may be for another run.</p>}
      {after?.change && <p class={`change ${after.change.kind}`}>{after.change.text}</p>}
      {before && comparison ? (
        <div class="beside">
          <Run name="Before" about={comparison.before} cell={before} />
          <Run name="After" about={comparison.after} cell={after} />
        </div>
      ) : (
        after && <Cell cell={after} />
      )}
    </dialog>
  );
}

function Run({ name, about, cell }: { name: string; about: string[]; cell: CellDetail | undefined }) {
  return (
    <section class="run" aria-label={name}>
      <h3 class="side">
        {name} <small>{about[0]}</small>
      </h3>
      {cell ? <Cell cell={cell} /> : <p>This run does not have the cell.</p>}
    </section>
  );
}

/** An id is looked for in the later run first. */
function detailsOf(id: string): Record<Side, CellDetail | undefined> {
  const read = (side: Side, cell: string | undefined) =>
    cell ? readIsland<CellDetail>(detailId(side, cell)) : undefined;
  const after = read("after", id);
  const before = read("before", after ? after.other : id);
  return { before, after: after ?? read("after", before?.other) };
}
