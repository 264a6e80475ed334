import type { AgentBoard } from "../../../agents.ts";
import { FoldedList, Heading, Table } from "../parts.tsx";

export function Agents({ title, headings, meanings, rows, notes }: AgentBoard) {
  return (
    <section>
      <h2>Agents</h2>
      <p class="soft">{title}.</p>
      <Table label="Agents" headings={headings.map((name) => [name, meanings[name]])}>
        <tbody>
          {rows.map(([name = "", ...counts]) => (
            <tr>
              <Heading name={name} scope="row" />
              {counts.map((count) => (
                <td>{count}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </Table>
      <FoldedList items={notes} shown={3} />
    </section>
  );
}
