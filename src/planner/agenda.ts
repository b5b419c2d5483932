// What a day or a week holds: events, confirmed blocks and reminders, then what is overdue and what clashes.
import { clashesIn, occurrencesIn } from "../calendar/occurrences.ts";
import { bold, clip, type Line } from "../chat/card.ts";
import type { Reader } from "../engine/dates.ts";
import type { Db } from "../store/database.ts";
import { remindersIn } from "../tasks/queries.ts";
import type { Interval } from "../time/intervals.ts";
import type { Config } from "./config.ts";
import type { Clockwork } from "./days.ts";
import { clashText, periodText, todoTraits } from "./describe.ts";
import { blocksIn, openTodos } from "./queries.ts";
import { blockEntries, type Entry, eventEntries, timelineLines } from "./timeline.ts";

const SHOWN = 10;

export interface Agenda {
  entries: Entry[];
  /** Only the heading and a few words, if there is nothing. */
  lines: Line[];
}

export async function agendaOf(
  db: Db,
  personId: number,
  period: Interval,
  view: Reader & Clockwork,
  config: Config,
): Promise<Agenda> {
  const { words } = view;
  const { planner } = words;
  const calendar = await occurrencesIn(db, personId, period, config.holidays);
  const reminders = await remindersIn(db, personId, period, config.holidays);
  const entries = [
    ...eventEntries(calendar, words),
    ...blockEntries(await blocksIn(db, personId, period), view),
    ...reminders.map(({ at, message }): Entry => ({ kind: "reminder", title: message, start: at, end: at + 1 })),
  ];
  const due = (await openTodos(db, personId)).filter(({ deadline }) => deadline !== null && deadline <= period.end);
  const clashes = clashesIn(calendar);
  const notes = [
    ...(await config.calendars.unread(db, personId, view)).map((line) => `⚠️ ${line}`),
    ...clashes.slice(0, SHOWN).map((clash) => `⚠️ ${clashText(clash, view)}`),
    ...(clashes.length > SHOWN ? [words.tasks.andMore(clashes.length - SHOWN)] : []),
    ...due.slice(0, SHOWN).map((todo) => `☐ ${clip(todo.title, 60)} · ${todoTraits(todo, view)}`),
    ...(due.length > SHOWN ? [words.tasks.andMore(due.length - SHOWN)] : []),
  ];
  const heading = bold(periodText(period, view, view));
  if (entries.length + notes.length === 0) return { entries, lines: [[heading, ` · ${planner.nothingOn}`]] };
  return { entries, lines: [[heading], ...timelineLines(entries, period, view), ...notes] };
}
