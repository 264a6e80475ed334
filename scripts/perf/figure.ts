export interface Setting {
  scratch: string;
  jobs: number;
  rounds: number;
}

export interface Figure {
  name: string;
  value: number;
  limit: number;
  /** The measurements behind it. */
  detail: string;
}

export function median(values: number[]): number {
  const sorted = [...values].sort((a, b) => a - b);
  return ((sorted[(sorted.length - 1) >> 1] ?? Number.NaN) + (sorted[sorted.length >> 1] ?? Number.NaN)) / 2;
}

/** `over` ÷ `under`, both in the same unit. */
export function ratio(name: string, limit: number, over: number, under: number, unit: string): Figure {
  const shown = (value: number) => `${Number(value.toPrecision(3))} ${unit}`;
  return { name, value: over / under, limit, detail: `${shown(over)} ÷ ${shown(under)}` };
}
