import { MINUTE_MS } from "../../time/wall.ts";
import type { Span } from "./problem.ts";

export const lengthOf = (spans: Span[]): number => spans.reduce((sum, { start, end }) => sum + end - start, 0);
export const meets = (a: Span, b: Span): boolean => a.start < b.end && b.start < a.end;
export const widen = ({ start, end }: Span, by: number): Span => ({ start: start - by, end: end + by });

/** As epoch minutes, rounded outward. */
export function inMinutes({ start, end }: Span): Span {
  return { start: Math.floor(start / MINUTE_MS), end: Math.ceil(end / MINUTE_MS) };
}

export function asInstants({ start, end }: Span): Span {
  return { start: start * MINUTE_MS, end: end * MINUTE_MS };
}

export function clip(spans: Span[], to: Span): Span[] {
  return spans
    .map(({ start, end }) => ({ start: Math.max(start, to.start), end: Math.min(end, to.end) }))
    .filter(({ start, end }) => start < end);
}

export function subtract(spans: Span[], holes: Span[]): Span[] {
  let left = spans;
  for (const hole of holes) {
    if (hole.start >= hole.end || !left.some((span) => meets(span, hole))) continue;
    left = left.flatMap((span) => [
      ...clip([span], { start: span.start, end: hole.start }),
      ...clip([span], { start: hole.end, end: span.end }),
    ]);
  }
  return left;
}

/** How much of `start` to `end` lies in the spans, which must not overlap each other. */
export function overlap(spans: Span[], start: number, end: number): number {
  let sum = 0;
  for (const span of spans) sum += Math.max(0, Math.min(end, span.end) - Math.max(start, span.start));
  return sum;
}
