// What the solver needs of spans beyond time/intervals.ts.
import { MINUTE_MS } from "../../time/wall.ts";
import type { Span } from "./problem.ts";

export const lengthOf = (spans: Span[]): number => spans.reduce((sum, { start, end }) => sum + end - start, 0);
/** Unlike `overlaps`, true also of an event of no length that lies inside the other span. */
export const meets = (a: Span, b: Span): boolean => a.start < b.end && b.start < a.end;
export const widen = ({ start, end }: Span, by: number): Span => ({ start: start - by, end: end + by });

/** As epoch minutes, rounded outward. */
export function inMinutes({ start, end }: Span): Span {
  return { start: Math.floor(start / MINUTE_MS), end: Math.ceil(end / MINUTE_MS) };
}

export function asInstants({ start, end }: Span): Span {
  return { start: start * MINUTE_MS, end: end * MINUTE_MS };
}

/** How much of `start` to `end` lies in the spans, which must not overlap each other. It allocates nothing. */
export function overlap(spans: Span[], start: number, end: number): number {
  let sum = 0;
  for (const span of spans) sum += Math.max(0, Math.min(end, span.end) - Math.max(start, span.start));
  return sum;
}
