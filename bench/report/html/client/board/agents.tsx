import type { AgentBoard } from "../../../agents.ts";
import { FoldedList, Heading, Scrolling } from "../parts.tsx";

export function Agents({ title, headings, meanings, rows, notes }: AgentBoard) {
  return (
    <section>
      <h2>Agents</h2>
      <p class="soft">{title}.</p>
      <Scrolling label="Agents">
        <table class="figures">
          <thead>
            <tr>
              {headings.map((name) => (
                <Heading name={name} meaning={meanings[name]} />
              ))}
            </tr>
          </thead>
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
        </table>
      </Scrolling>
      <FoldedList items={notes} shown={3} />
    </section>
  );
}
