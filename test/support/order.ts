import { BaseSequencer } from "vitest/node";

// The atlas keeps the processors busy for minutes. The files after it mostly wait, for downloads and time limits.
const FIRST = ["atlas", "package", "stopping", "faults", "engine", "live", "set-up", "containment"];

/** Starts with the files that run well side by side, so that no worker is left idle at the end. */
export class Order extends BaseSequencer {
  async sort(files) {
    const placeOf = ({ moduleId }) => {
      const place = FIRST.findIndex((name) => moduleId.endsWith(`/test/${name}.test.ts`));
      return place < 0 ? FIRST.length : place;
    };
    return (await super.sort(files)).sort((a, b) => placeOf(a) - placeOf(b));
  }
}
