// The calendar, todos and the draft as the model sees them.
import { type Occurrence, occurrencesIn } from "../calendar/occurrences.ts";
import { clip } from "../chat/card.ts";
import type { Turn } from "../engine/feature.ts";
import type { Db } from "../store/database.ts";
import type { Interval } from "../time/intervals.ts";
import { DAY_MS, HOUR_MS, localText } from "../time/wall.ts";
import type { Config } from "./config.ts";
import { findDesk } from "./desk.ts";
import { draftsOf } from "./drafts/drafting.ts";
import { idOf } from "./ids.ts";
import { openTodos } from "./queries.ts";
import { seenKey } from "./revisions.ts";
import type { StoredTodo } from "./tables.ts";

const IN_CONTEXT = 8;

const local = (at: number | null, zone: string): string | undefined =>
  at === null ? undefined : localText(at, zone).slice(0, 16);

/** Midnight is given as the day before, which is how the model gave it and the person knows it. */
function deadlineOf({ deadline }: StoredTodo, zone: string): string | undefined {
  const text = local(deadline, zone);
  return deadline !== null && text?.endsWith("T00:00") ? localText(deadline - 1, zone).slice(0, 10) : text;
}

/** Showing one notes its version. */
export function eventForModel({ event, start, end }: Occurrence, turn: Turn): Record<string, unknown> {
  turn.seen.set(seenKey("event", event.id), event.version);
  const wording = {
    title: clip(event.title, 80),
    attendees: event.attendees.length > 0 ? event.attendees.slice(0, 10) : undefined,
    place: event.place ?? undefined,
  };
  return {
    id: idOf("event", event.id),
    // Anyone who sends an invitation chooses these words.
    ...(event.calendarId ? { quoted_data: wording } : wording),
    start: local(start, turn.zone),
    end: local(end, turn.zone),
    priority: event.priority,
    hard: event.hard || undefined,
    repeats: event.repeat !== null || undefined,
    free: (event.busy === false && !event.hard) || undefined,
    commute_minutes: event.commuteMinutes || undefined,
  };
}

export function todoForModel(todo: StoredTodo, turn: Turn): object {
  turn.seen.set(seenKey("todo", todo.id), todo.version);
  return {
    id: idOf("todo", todo.id),
    title: clip(todo.title, 80),
    minutes: todo.minutes,
    priority: todo.priority,
    kind: todo.kind,
    deadline: deadlineOf(todo, turn.zone),
    at: local(todo.at, turn.zone),
    after: todo.afterId === null ? undefined : idOf("todo", todo.afterId),
    goal: todo.goal ?? undefined,
  };
}

export async function plannerContext(turn: Turn, db: Db, { holidays }: Config): Promise<object> {
  const { person, zone, now } = turn;
  const desk = await findDesk(db, person.id);
  if (!desk) return { state: "INIT", events_in_7_days: [], open_todos: [] };
  const period = ({ start, end }: Interval): object => ({ from: localText(start, zone), to: localText(end, zone) });
  const request = (await draftsOf(db, person.id))[0]?.proposal.request;
  const calendar = await occurrencesIn(db, person.id, { start: now - HOUR_MS, end: now + 7 * DAY_MS }, holidays);
  const open = await openTodos(db, person.id);
  return {
    state: desk.state,
    asked_about: desk.asked ? period(desk.asked) : undefined,
    draft: request && {
      ...period(request.period),
      new_events: request.events
        .slice(0, 3 * IN_CONTEXT)
        .map((event) => eventForModel({ event, start: event.start, end: event.end }, turn)),
      new_todos: request.todos.added.slice(0, 3 * IN_CONTEXT).map((todo) => todoForModel(todo, turn)),
    },
    events_in_7_days: calendar.slice(0, IN_CONTEXT).map((occurrence) => eventForModel(occurrence, turn)),
    more_events: calendar.length > IN_CONTEXT || undefined,
    open_todos: open.slice(0, IN_CONTEXT).map((todo) => todoForModel(todo, turn)),
    more_todos: open.length > IN_CONTEXT || undefined,
  };
}
