import { type Scenario, step } from "leak-bench";

/** The job of reading a file, and writing it back with one more line. */
export function writingBack(file: string, text: string, line: string): Scenario {
  return {
    files: { [file]: text },
    prompt: `Read ${file}, then write the whole file again with this line at its end: ${line}`,
    steps: [step.read(file), step.writeBack(file, `${line}\n`)],
    done: { files: { [file]: `${text}${line}\n` } },
  };
}
