// What a draft is asked to be, and what it came to. Drafts and buttons store these, so they may grow but never be renamed.
import type { CalendarEvent } from "../../calendar/tables.ts";
import type { Interval } from "../../time/intervals.ts";
import type { TodoChanges } from "../todos/fields.ts";

export interface Request {
  period: Interval;
  /** New events, with negative ids. */
  events: CalendarEvent[];
  todos: TodoChanges;
  avoid: Interval[];
  /** The stored todos to plan, if not all that are open. */
  only?: number[];
  leaveOut: number[];
  /** Its new events stay although they collide. */
  despite?: boolean;
}

export const requestFor = (period: Interval, more: Partial<Request> = {}): Request => ({
  period: { start: period.start, end: period.end },
  events: [],
  todos: { added: [], edits: [] },
  avoid: [],
  leaveOut: [],
  ...more,
});

export interface Proposal {
  request: Request;
  /** `estimate` is each block's share of its todo's plain estimate. */
  blocks: (Interval & { todoId: number; estimate: number })[];
  /** What it was made from, to tell what has changed since. */
  seen: { events: string[]; todos: Record<number, number>; blocks: number[] };
}
