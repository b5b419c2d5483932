// Times, events and todos in a person's words.

import type { Occurrence } from "../calendar/occurrences.ts";
import { clip } from "../chat/card.ts";
import { dateText, type Reader } from "../engine/dates.ts";
import type { Words } from "../locale/words.ts";
import { repeatText, timeText } from "../tasks/describe.ts";
import { type Interval, minutesOf } from "../time/intervals.ts";
import { clockText, DAY_MS, wallAt } from "../time/wall.ts";
import { type Clockwork, daysIn } from "./days.ts";
import type { StoredTodo } from "./tables.ts";

export const lengthText = (minutes: number, words: Words): string =>
  words.plan.length(Math.floor(minutes / 60), minutes % 60);
export const hoursText = ({ start, end }: Interval, zone: string): string =>
  `${clockText(start, zone)}–${clockText(end, zone)}`;
export const quoted = (title: string, words: Words): string => words.plan.quote(clip(title, 60));

export function datesText({ start, end }: Interval, reader: Reader): string {
  return [...new Set([start, end - 1].map((at) => dateText(wallAt(at, reader.zone), reader)))].join(" – ");
}

export function periodText(period: Interval, clockwork: Clockwork, reader: Reader): string {
  const days = daysIn(period, clockwork);
  const [first, last] = [days[0], days.at(-1)].map((day) => (day ? dateText(day.date, reader) : ""));
  return days.length > 1 ? `${first} – ${last}` : (first ?? "");
}

export function spanText(span: Interval, reader: Reader): string {
  return span.end - span.start < DAY_MS
    ? `${dateText(wallAt(span.start, reader.zone), reader)} ${hoursText(span, reader.zone)}`
    : `${timeText(span.start, reader)} – ${timeText(span.end, reader)}`;
}

export function whenText(occurrence: Occurrence, reader: Reader): string {
  return occurrence.event.allDay
    ? `${datesText(occurrence, reader)} · ${reader.words.picture.allDay}`
    : spanText(occurrence, reader);
}

export function clashText([first, second]: [Occurrence, Occurrence], reader: Reader): string {
  const { words } = reader;
  const both = spanText({ start: second.start, end: Math.min(first.end, second.end) }, reader);
  return words.planner.clash(quoted(first.event.title, words), quoted(second.event.title, words), both);
}

/** What a receipt says of an event, below its title. */
export function eventLines(occurrence: Occurrence, reader: Reader): string[] {
  const { event } = occurrence;
  const { planner } = reader.words;
  const traits = [
    event.priority,
    event.hard && planner.hardBlock,
    event.place && `📍 ${event.place}`,
    event.attendees.join(reader.words.and),
  ];
  return [
    planner.inZone(whenText(occurrence, reader), reader.zone),
    event.repeat && `🔁 ${repeatText(event.repeat, null, reader)}`,
    traits.filter(Boolean).join(" · "),
    event.lengthAssumed && planner.lengthAssumed(lengthText(minutesOf(event), reader.words)),
    event.commuteMinutes > 0 && planner.commute(event.commuteMinutes, event.commuteAssumed),
    event.isPrivate && planner.keptPrivate,
  ].flatMap((line) => line || []);
}

/** A deadline at midnight is the end of the day before. */
function deadlineText(at: number, reader: Reader): string {
  return clockText(at, reader.zone) === "00:00" ? dateText(wallAt(at - 1, reader.zone), reader) : timeText(at, reader);
}

export function todoTraits({ priority, minutes, kind, deadline, at, goal }: StoredTodo, reader: Reader): string {
  const { planner } = reader.words;
  const traits = [
    priority,
    lengthText(minutes, reader.words),
    kind !== "normal" && planner.kinds[kind],
    deadline !== null && (deadline <= reader.now ? planner.overdue : planner.due)(deadlineText(deadline, reader)),
    at !== null && at > reader.now && `📌 ${timeText(at, reader)}`,
    goal && reader.words.tasks.goal(clip(goal, 40)),
  ];
  return traits.filter(Boolean).join(" · ");
}
