// What the fixed events leave of each working day. From here on, times are epoch minutes.
import { intersect, overlaps, subtract } from "../../time/intervals.ts";
import { DAY_MS, MINUTE_MS, wallAt } from "../../time/wall.ts";
import type { FixedEvent, Problem, Span } from "./problem.ts";
import {
  DEEP_FLOOR,
  DEEP_STRETCH,
  gridDown,
  gridUp,
  LEAST_BUFFER,
  LONGEST_WINDOW_DAYS,
  SATURATION_PERCENT,
  SHORTEST_PART,
} from "./rules.ts";
import { inMinutes, lengthOf, meets, widen } from "./spans.ts";
import { workingDays } from "./working-days.ts";

export interface Day extends Span {
  index: number;
  date: string;
  /** The zone's minutes ahead of UTC. */
  offset: number;
  peaks: Span[];
  troughs: Span[];
  working: Span[];
  /** Events, with their commute and preparation. */
  fixed: Span[];
  /** Where a block may lie: on the grid, in the window, and a buffer away from every event. */
  open: Span[];
  /** Working time that no event takes from deep work. */
  calm: Span[];
  fixedMinutes: number;
  /** What saturation leaves for todos; negative on a day that is already overfull. */
  capacity: number;
  /** The deep-work floor, or what events leave of it. */
  floor: number;
}

/** From the start of the preparation to the end of the way back. */
export function reachOf(event: FixedEvent): Span {
  const commute = (event.commuteMinutes ?? 0) * MINUTE_MS;
  return inMinutes({
    start: event.start - commute - (event.prepareMinutes ?? 0) * MINUTE_MS,
    end: event.end + commute,
  });
}

/** The part of the window that is still ahead, as instants. */
export function windowOf({ now, from, to }: Problem): Span {
  const start = Math.max(now, from);
  return { start, end: Math.min(to, start + LONGEST_WINDOW_DAYS * DAY_MS) };
}

export function buildDays(problem: Problem, window: Span): Day[] {
  const reaches = problem.events.map(reachOf);
  const shallow = problem.events.flatMap((event) => subtract([reachOf(event)], event.deep ? [inMinutes(event)] : []));
  const avoid = problem.avoid.map(inMinutes);
  const days = workingDays(problem.profile, problem.zone, window.start, window.end);
  return days.map((day, index) => {
    const span = inMinutes(day);
    const working = day.working.map(inMinutes);
    const fixed = reaches.filter((reach) => meets(reach, widen(span, DEEP_STRETCH)));
    const calm = subtract(
      working,
      shallow.filter((reach) => overlaps(reach, span)),
    );
    const fixedMinutes = lengthOf(intersect(working, fixed));
    // Days are filled apart from each other, so round-the-clock hours need a buffer between them.
    const nextStart = (days[index + 1]?.start ?? Number.POSITIVE_INFINITY) / MINUTE_MS;
    const usable = { start: window.start / MINUTE_MS, end: Math.min(window.end / MINUTE_MS, nextStart - LEAST_BUFFER) };
    const open = subtract(intersect(working, [usable]), [
      ...avoid.filter((time) => overlaps(time, span)),
      ...fixed.map((reach) => widen(reach, LEAST_BUFFER)),
    ])
      .map(({ start, end }) => ({ start: gridUp(start), end: gridDown(end) }))
      .filter(({ start, end }) => end - start >= SHORTEST_PART);
    return {
      index,
      date: day.date,
      offset: (wallAt(day.start, problem.zone).toMillis() - day.start) / MINUTE_MS,
      ...span,
      peaks: day.peaks.map(inMinutes),
      troughs: day.troughs.map(inMinutes),
      working,
      fixed,
      open,
      calm,
      fixedMinutes,
      capacity: Math.floor((lengthOf(working) * SATURATION_PERCENT) / 100) - fixedMinutes,
      floor: Math.min(DEEP_FLOOR, lengthOf(calm.filter(({ start, end }) => end - start >= DEEP_STRETCH))),
    };
  });
}
