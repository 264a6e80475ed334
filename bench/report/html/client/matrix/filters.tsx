import type { PageMatrix } from "../../data.ts";
import { FILTER_NAMES, type Filter, go } from "../address.ts";

export function Filters({ matrix: { columns, families }, filter }: { matrix: PageMatrix; filter: Filter }) {
  const cells = families.flatMap(({ rows }) =>
    rows.flatMap((row) => row.cells.flatMap((cell) => cell ?? [])),
  );
  const choices = [
    ["Family", "family", families.map(({ name }) => name)],
    ["Subject", "subject", columns.map(({ subject }) => subject)],
    ["Verdict", "verdict", cells.map(({ verdict }) => verdict)],
    ["Surface", "surface", cells.flatMap(({ surfaces }) => surfaces)],
  ] as const;
  return (
    <search class="filters">
      <div>
        <label for="search">Search</label>
        <input
          id="search"
          type="search"
          placeholder="case, family, subject or reason"
          value={filter.search ?? ""}
          // One search is one step back, however many keys it took.
          onInput={({ currentTarget: { value } }) =>
            go({ ...filter, search: value }, filter.search && value ? "replaceState" : "pushState")
          }
        />
      </div>
      {choices.map(([label, name, values]) => (
        <div>
          <label for={name}>{label}</label>
          <select
            id={name}
            value={filter[name] ?? ""}
            onChange={({ currentTarget }) => go({ ...filter, [name]: currentTarget.value })}
          >
            <option value="">all</option>
            {/* An address can ask for a value that this run lacks, and the reader must see why nothing matches. */}
            {[...new Set([...values, filter[name]])].map(
              (value) => value && <option value={value}>{value}</option>,
            )}
          </select>
        </div>
      ))}
      {cells.some(({ change }) => change) && (
        <label>
          <input
            type="checkbox"
            checked={!!filter.changed}
            onChange={({ currentTarget }) => go({ ...filter, changed: currentTarget.checked ? "1" : "" })}
          />{" "}
          Differences only
        </label>
      )}
      {FILTER_NAMES.some((name) => filter[name]) && (
        <button type="button" onClick={showAll}>
          Show all
        </button>
      )}
    </search>
  );
}

/** The button goes away with the filters, and the focus must not go with it. */
function showAll(): void {
  go({});
  document.getElementById("verdict")?.focus();
}
