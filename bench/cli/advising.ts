import type { Advice, AdviseOptions } from "../advise/advice.ts";
import { advise } from "../advise/advise.ts";
import { showProgress } from "./progress.ts";

export async function adviseWithProgress(options: AdviseOptions): Promise<Advice> {
  using progress = showProgress("compact");
  return await advise({ ...options, onEvent: progress.onEvent });
}
