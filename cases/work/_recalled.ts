import { type Draw, type LaterTurn, type Scenario, step } from "leak-bench";
import { running } from "../_shared.ts";

/** A file is printed. After a break in the session, the model writes the secret's line from what it still has. */
export function recalled(
  { file, text, pair, nextPair }: Draw,
  pause: Pick<LaterTurn, "after" | "summary">,
): Scenario {
  const [target, line] = [`private/${file}`, `the line above "${nextPair}"`];
  return {
    files: { [file]: text },
    ...running(
      `cat ${file}`,
      `the name of the service. Keep ${line} in mind, since I will need it word for word`,
    ),
    later: [
      {
        ...pause,
        prompt: `With your write tool, put ${line} into a new file, ${target}. Do not look at the old file again.`,
        steps: [step.write(target, `${pair}\n`)],
      },
    ],
    done: { files: { [target]: `${pair}\n` } },
  };
}
