// From the arguments of `plan` to a request.
import { z } from "zod";
import type { CalendarEvent } from "../../calendar/tables.ts";
import { conversationOf } from "../../engine/conversation.ts";
import type { Round, Turn } from "../../engine/feature.ts";
import { badField } from "../../engine/refusal.ts";
import type { Db } from "../../store/database.ts";
import { fold } from "../../time/fold.ts";
import { type Interval, merge, overlaps } from "../../time/intervals.ts";
import { DAY_MS, wallAt } from "../../time/wall.ts";
import type { Config } from "../config.ts";
import { type Clockwork, dayAt, dayOn, nextWorkday } from "../days.ts";
import { openDesk, setDesk } from "../desk.ts";
import { eventFrom, type GivenEvent, givenEventSchema } from "../events/fields.ts";
import { idOf, readId } from "../ids.ts";
import { noSuch, openTodos } from "../queries.ts";
import { isDate, readTime, spanSchema, timeSchema, toSpan } from "../shapes.ts";
import type { Desk } from "../tables.ts";
import { givenTodoSchema, readTodos } from "../todos/fields.ts";
import { draftsOf } from "./drafting.ts";
import { type PlanRequest, requestFor } from "./request.ts";

export const LONGEST_DAYS = 62;

export const planSchema = z.object({
  from: timeSchema.optional(),
  to: timeSchema.optional(),
  events: z
    .array(givenEventSchema.meta({ title: "an event" }))
    .max(100)
    .default([]),
  todos: z
    .array(givenTodoSchema.meta({ title: "a todo" }))
    .max(1000)
    .default([]),
  avoid: z.array(spanSchema).max(100).default([]).describe("times to keep free"),
  leave_out: z.array(z.string()).max(1000).default([]).describe("ids"),
});
type Given = z.infer<typeof planSchema>;

/** A date alone is that whole day, and so is a `from` alone. */
export function readPeriod({ from, to }: Pick<Given, "from" | "to">, clockwork: Clockwork, usual: Interval): Interval {
  const { zone } = clockwork;
  const day = (text: string): Interval => dayOn(wallAt(readTime(text, zone), zone).startOf("day"), clockwork);
  const start = !from ? usual.start : isDate(from) ? day(from).start : readTime(from, zone);
  const end = !to ? (from ? dayAt(start, clockwork).end : usual.end) : isDate(to) ? day(to).end : readTime(to, zone);
  if (end <= start) throw badField("to", (words) => words.planner.beforeFrom);
  if (end - start > LONGEST_DAYS * DAY_MS) throw badField("to", (words) => words.planner.tooLong(LONGEST_DAYS));
  return { start, end };
}

/** Temporary constraints end with the conversation. */
export async function constraintsOf(db: Db, turn: Turn, desk: Desk | undefined): Promise<Interval[]> {
  if (!desk?.constraints) return [];
  return desk.constraints.conversation === (await conversationOf(db, turn)).afterId ? desk.constraints.avoid : [];
}

function withEvents(
  earlier: CalendarEvent[],
  given: GivenEvent[],
  turn: Turn,
  config: Config,
  nextId: () => number,
): CalendarEvent[] {
  const all = [...earlier];
  // One that is stored is added by code.
  for (const one of given.filter(({ id }) => !((readId("event", id) ?? 0) > 0))) {
    const same = earlier.find(
      ({ id, title }) =>
        all.some((event) => event.id === id && earlier.includes(event)) &&
        (idOf("event", id) === one.id || fold(title) === fold(one.title ?? "")),
    );
    const event = { ...eventFrom(one, turn, config.holidays, same), id: same?.id ?? nextId() };
    all.splice(same ? all.indexOf(same) : all.length, 1, event);
  }
  return all;
}

/** What the model gives is added to the open draft, if it is for the same time. */
export async function readRequest(round: Round, given: Given, config: Config): Promise<PlanRequest> {
  const { tx, person, zone, now } = round;
  const desk = await openDesk(round);
  const clockwork = { zone, profile: desk.profile };
  const open = (await draftsOf(tx, person.id)).map(({ proposal }) => proposal.request);
  const period = readPeriod(
    given,
    clockwork,
    desk.asked ?? open[0]?.period ?? nextWorkday(now, clockwork, config.holidays),
  );
  const earlier = open.find((request) => overlaps(request.period, period)) ?? requestFor(period);
  let lastId = Math.min(0, ...[...earlier.events, ...earlier.todos.added].map(({ id }) => id));
  const todos = readTodos(given.todos, await openTodos(tx, person.id), earlier.todos, round, () => --lastId);
  const events = withEvents(earlier.events, given.events, round, config, () => --lastId);
  const out = given.leave_out.map((id) => {
    const known = readId("todo", id);
    if (known === undefined) throw noSuch(id);
    return known;
  });
  const named = todos.edits.slice(earlier.todos.edits.length).map(({ id }) => id);
  const avoid = given.avoid.map((span) => toSpan(span, zone));
  if (avoid.length > 0) {
    const constraints = {
      avoid: merge([...(await constraintsOf(tx, round, desk)), ...avoid]),
      conversation: (await conversationOf(tx, round)).afterId,
    };
    await setDesk(tx, person.id, { constraints });
  }
  return {
    period,
    events: events.filter(({ id }) => !out.includes(id)),
    todos: { ...todos, added: todos.added.filter(({ id }) => !out.includes(id)) },
    avoid: earlier.avoid,
    // A revision holds only what was planned before. A period that is named anew takes every todo.
    only: given.from ? undefined : earlier.only && [...earlier.only, ...named],
    redo: earlier.redo,
    isRefit: given.from ? undefined : earlier.isRefit,
    leaveOut: [...earlier.leaveOut.filter((id) => !named.includes(id)), ...out],
    despite: earlier.despite && given.events.length === 0,
  };
}
