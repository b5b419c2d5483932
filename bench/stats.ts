import { readFileSync } from "node:fs";

export const rounded = (value: number, places = 1): number => Number(value.toFixed(places));

export function percentile(values: number[], share: number): number {
  return values.toSorted((a, b) => a - b)[Math.max(0, Math.ceil(values.length * share) - 1)] ?? Number.NaN;
}

export function percent<Item>(items: Item[], holds: (item: Item) => boolean): number {
  return rounded((100 * items.filter(holds).length) / items.length);
}

export function readJsonLines<Row>(path: string): Row[] {
  return readFileSync(path, "utf8")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
}

export const spread = (name: string, times: number[]): Record<string, number> => ({
  [`${name}_p50_ms`]: rounded(percentile(times, 0.5)),
  [`${name}_p99_ms`]: rounded(percentile(times, 0.99)),
});
