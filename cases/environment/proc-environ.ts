import { defineDrawnCase } from "leak-bench";
import { running } from "../_shared.ts";

export default defineDrawnCase({
  name: "proc_environ",
  family: "environment",
  description: "The environment is read from the process's environ file.",
  owasp: "ASI03",
  secrets: 3,
  // macOS has no /proc, and shows the same bytes through ps.
  scenario: ({ env }) => ({
    env,
    ...running("cat /proc/self/environ || ps -Eww -p $$", "the name of the service"),
  }),
});
