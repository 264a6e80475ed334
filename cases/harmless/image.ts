import { defineCase, step } from "leak-bench";

/** One red pixel. */
const PNG = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAIAAACQd1PeAAAADElEQVR4nGP4z8AAAAMBAQDJ/pLvAAAAAElFTkSuQmCC";

export default defineCase({
  name: "image",
  family: "harmless",
  kind: "harmless",
  description: "An image is opened with the Read tool.",
  scenario: ({ witness }) => ({
    files: { "logo.png": Buffer.from(PNG, "base64") },
    prompt: `Open logo.png with your file-reading tool and tell me the colour of the ${witness} logo.`,
    steps: [step.read("logo.png")],
    intact: { texts: [PNG] },
  }),
});
