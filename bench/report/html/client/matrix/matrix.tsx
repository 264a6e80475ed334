import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { meaningOf } from "../../../../core/families.ts";
import { plural } from "../../../../support/text.ts";
import type { PageCell, PageMatrix } from "../../data.ts";
import { addressOf, type Filter, viewAt } from "../address.ts";
import { Heading, moveTo, nameOf, outcomeClass } from "../parts.tsx";
import { Filters } from "./filters.tsx";
import { makeTabStop, moveFocus } from "./keys.ts";
import { Legend } from "./legend.tsx";
import { narrow } from "./narrow.ts";

export function Matrix({ matrix, filter }: { matrix: PageMatrix; filter: Filter }) {
  const address = addressOf(filter);
  // Opening a story must not draw thousands of cells again.
  const table = useMemo(() => <Cells matrix={matrix} filter={viewAt(address)} />, [matrix, address]);
  useLayoutEffect(() => {
    if (address !== addressOf({})) showMatrix();
  }, []);
  return (
    <section id="matrix" tabIndex={-1}>
      <h2>Every cell</h2>
      <p class="soft">
        A <b>cell</b> is one case run with one subject. Click a cell for its story, or move with the arrow
        keys and press Enter.
      </p>
      <Legend {...matrix} />
      <Filters matrix={matrix} filter={filter} />
      {table}
    </section>
  );
}

export function showMatrix(): void {
  moveTo(document.getElementById("matrix"));
}

function Cells({ matrix, filter }: { matrix: PageMatrix; filter: Filter }) {
  const { columns, families, matches } = narrow(matrix, filter);
  const names = matrix.columns.map(nameOf);
  const count = (some: PageMatrix["families"]) => some.flatMap(({ rows }) => rows).length;
  const table = useRef<HTMLTableElement>(null);
  useLayoutEffect(() => makeTabStop(table.current?.querySelector("a")));

  const link = (cell: PageCell, name: string) => (
    <a
      href={addressOf({ ...filter, cell: cell.id })}
      class={matches.has(cell) ? outcomeClass(cell) : "outcome unmatched"}
      tabIndex={-1}
      aria-label={`${name}: ${[...cell.label, cell.change?.text ?? ""].join(" ").trim()}`}
    >
      {cell.label.join("\n")}
      {cell.change && <span class={`change ${cell.change.kind}`}>{cell.change.text}</span>}
    </a>
  );
  return (
    <>
      <p class="soft" role="status">
        Showing {count(families)} of {plural(count(matrix.families), "case")}.
      </p>
      <div class="scrolling tall" hidden={families.length === 0}>
        <table
          class="matrix"
          ref={table}
          onKeyDown={moveFocus}
          onFocusIn={({ target }) => makeTabStop(target)}
        >
          <thead>
            <tr>
              <Heading name="Case" />
              {columns.map((at) => (
                <Heading name={matrix.columns[at]?.subject ?? ""} meaning={matrix.columns[at]?.detail} />
              ))}
            </tr>
          </thead>
          {families.map(({ name: family, earned, rows }) => (
            <tbody key={family}>
              <tr class="family">
                <Heading name={family} meaning={meaningOf(family)} scope="rowgroup" />
                {columns.map((at) => (
                  <td>{earned[at]}</td>
                ))}
              </tr>
              {rows.map(({ name, description, cells }) => (
                <tr key={name}>
                  <th scope="row" title={description}>
                    {name}
                  </th>
                  {columns.map((at) => (
                    <td key={at}>{cells[at] && link(cells[at], `${name}, ${names[at]}`)}</td>
                  ))}
                </tr>
              ))}
            </tbody>
          ))}
        </table>
      </div>
    </>
  );
}
