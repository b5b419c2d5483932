// From a request to plan, to a draft, a conflict report or questions.
import { z } from "zod";
import type { CalendarEvent } from "../../calendar/tables.ts";
import { conversationOf } from "../../engine/conversation.ts";
import type { Action, Instruction, Round, Turn } from "../../engine/feature.ts";
import { badField, Refusal } from "../../engine/refusal.ts";
import type { Db } from "../../store/database.ts";
import { fold } from "../../time/fold.ts";
import { type Interval, merge, overlaps } from "../../time/intervals.ts";
import { DAY_MS, HOUR_MS, instantOf, wallAt } from "../../time/wall.ts";
import { type Config, planner } from "../config.ts";
import { type Clockwork, dayAt, dayOn, nextWorkday } from "../days.ts";
import { periodText } from "../describe.ts";
import { findDesk, openDesk, setDesk } from "../desk.ts";
import { conflictReport, editEvents } from "../events/conflicts.ts";
import { collisionOf, type Edit } from "../events/edit.ts";
import { eventFrom, type GivenEvent, givenEventSchema } from "../events/fields.ts";
import { idOf, readId } from "../ids.ts";
import { noSuch, openTodos } from "../queries.ts";
import { isDate, readTime, spanSchema, timeSchema, toSpan } from "../shapes.ts";
import type { Desk } from "../tables.ts";
import { checkRoom } from "../todos/changing.ts";
import { givenTodoSchema, readTodos } from "../todos/fields.ts";
import { assemble } from "./assemble.ts";
import { draftsOf, planRequest } from "./drafting.ts";
import { type Request, requestFor } from "./request.ts";

const LONGEST_DAYS = 62;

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
export async function readRequest(round: Round, given: Given, config: Config): Promise<Request> {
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
    only: earlier.only && [...earlier.only, ...named],
    leaveOut: [...earlier.leaveOut.filter((id) => !named.includes(id)), ...out],
    despite: earlier.despite && given.events.length === 0,
  };
}

/** At most three questions, and every option plans at once. */
export async function clarify(round: Round, period: Interval): Promise<void> {
  const { tx, person, zone, words } = round;
  const { ask } = words.planner;
  const clockwork = { zone, profile: (await openDesk(round)).profile };
  const open = await openTodos(tx, person.id);
  await setDesk(tx, person.id, { state: "CLARIFY", asked: { start: period.start, end: period.end } });
  const when = periodText(period, clockwork, round);
  if (open.length === 0) return round.say({ lines: [ask.nothingToPlan(when)] });
  const option = (label: string, request: Request): Action => ({
    label,
    group: "choice",
    instructions: [planRequest(request)],
  });
  const urgent = open.filter(({ priority }) => priority <= "P1").map(({ id }) => id);
  const noon = instantOf(dayAt(period.start, clockwork).date.plus({ hours: 12 }), zone);
  const hasHalves =
    period.end - period.start <= DAY_MS + HOUR_MS &&
    Math.max(period.start, round.now + HOUR_MS) < noon &&
    noon < period.end;
  const isMixed = urgent.length > 0 && urgent.length < open.length;
  round.say({
    lines: [
      ask.lead(when),
      ...[ask.which(open.length), ask.more, ...(hasHalves ? [ask.part] : [])].map(
        (question, index) => `${index + 1}. ${question}`,
      ),
      ask.orDefaults,
    ],
    actions: [
      [
        option(ask.defaults, requestFor(period)),
        ...(isMixed ? [option(ask.urgentOnly, requestFor(period, { only: urgent }))] : []),
      ],
      hasHalves
        ? [
            option(ask.morning, requestFor({ ...period, end: noon })),
            option(ask.afternoon, requestFor({ ...period, start: noon })),
          ]
        : [],
    ],
  });
}

/** Leaves the solving for a later round, which sees all that this one has changed. */
export async function startPlanning(round: Round, given: Request, config: Config): Promise<void> {
  const { tx, now, person } = round;
  const desk = await openDesk(round);
  if (given.period.end <= now) throw new Refusal((words) => words.planner.periodOver);
  await checkRoom(round, given.todos.added.length, config.maxTodos);
  const request = {
    ...given,
    events: [] as CalendarEvent[],
    avoid: merge([...given.avoid, ...(await constraintsOf(tx, round, await findDesk(tx, person.id)))]),
  };
  for (const [index, event] of given.events.entries()) {
    const collision = await collisionOf(tx, { ...event, personId: person.id }, [], now, config.holidays);
    // The model may send again what is stored already.
    if (
      collision?.hits.some(
        ({ event: { title }, start }) => start === collision.wanted.start && fold(title) === fold(event.title),
      )
    )
      continue;
    request.events.push(event);
    if (!collision || given.despite) continue;
    const carryOut = ({ to = event }: Edit, aside?: Edit): Instruction[] => [
      ...(aside ? [editEvents([aside])] : []),
      planRequest({ ...given, events: given.events.with(index, to) }),
    ];
    const setting = { ...round, db: tx, desk, holidays: config.holidays };
    return round.say(
      await conflictReport(setting, { to: event }, collision, carryOut, [planRequest({ ...given, despite: true })]),
    );
  }
  const { todos, replaced } = await assemble(tx, round, request, config);
  const isEmpty = todos.length + replaced.length + request.events.length === 0;
  if (isEmpty && (await openTodos(tx, person.id)).length > 0)
    return round.say({ lines: [round.words.planner.allPlanned] });
  return isEmpty ? clarify(round, request.period) : round.later(planner("draft", { request }));
}
