// A ping before each event, and a nudge at the start of each block.

import { and, eq, gt, isNotNull, or } from "drizzle-orm";
import { occurrencesIn, occurrencesOf } from "../../calendar/occurrences.ts";
import { calendars, events } from "../../calendar/tables.ts";
import { bold, type Card } from "../../chat/card.ts";
import type { Watcher } from "../../chat/outbox.ts";
import { idsOf } from "../../store/database.ts";
import { clockText, DAY_MS, MINUTE_MS } from "../../time/wall.ts";
import type { Config } from "../config.ts";
import { hoursText, spanText } from "../describe.ts";
import { setDesk } from "../desk.ts";
import { blockActions, blockSubject } from "../execution/blocks.ts";
import { blocksWhere, isComing } from "../queries.ts";
import { PRIORITIES } from "../solver/problem.ts";
import { blocks } from "../tables.ts";
import { type Duty, UNASKED } from "./duty.ts";

const AHEAD_MS = 10 * MINUTE_MS;
/** A ping that was missed is still sent, marked late, until this long after its event. */
const LATE_UP_TO_MS = DAY_MS;

/** Ten minutes before it is time to leave. One whose ping was already due when it was stored has none. */
export const eventPings: Duty = async (look) => {
  const { tx, desk, now, words, zone, config } = look;
  const { ping } = words.planner;
  const times: number[] = [];
  const missed: string[] = [];
  const pinging = idsOf(
    await tx
      .select({ id: calendars.id })
      .from(calendars)
      .where(and(eq(calendars.personId, desk.personId), eq(calendars.pings, true))),
  );
  for (const occurrence of await occurrencesIn(
    tx,
    desk.personId,
    { start: now - LATE_UP_TO_MS, end: now + 3 * DAY_MS },
    config.holidays,
  )) {
    const { event, start } = occurrence;
    const leaves = start - event.commuteMinutes * MINUTE_MS;
    // Stored too late for that, it still pings when it is time to leave.
    const dueAt = leaves - AHEAD_MS < event.touchedAt && leaves < start ? leaves : leaves - AHEAD_MS;
    if (event.allDay || dueAt < event.touchedAt) continue;
    // Pings may only just have been asked for, so none is sent for an imported event that is over.
    if (event.calendarId && (!pinging.includes(event.calendarId) || occurrence.end <= now)) continue;
    times.push(dueAt);
    if (dueAt > now || !(await look.isFirst(`ping:${event.id}@${start}`))) continue;
    if (occurrence.end <= now) {
      missed.push(`• ${event.title} · ${spanText(occurrence, look)}`);
      continue;
    }
    const lines = [
      [event.hard ? "🔒 " : "📅 ", bold(event.title)],
      [
        spanText(occurrence, look),
        event.place && `📍 ${event.place}`,
        leaves < start && ping.leaveAt(clockText(leaves, zone)),
      ]
        .filter(Boolean)
        .join(" · "),
      ...(now > leaves ? [[{ text: ping.late, italic: true }]] : []),
    ];
    await look.say(
      { lines },
      { priority: PRIORITIES.indexOf(event.priority), watch: { kind: "event", id: event.id, dueAt: start } },
    );
  }
  if (missed.length > 0) await look.say({ lines: [ping.missed, ...missed] }, UNASKED);
  const further = and(
    eq(events.personId, desk.personId),
    eq(events.status, "active"),
    or(gt(events.end, now), isNotNull(events.repeat)),
  );
  return (await tx.select({ id: events.id }).from(events).where(further).limit(1)).length > 0
    ? [...times, now + DAY_MS]
    : times;
};

export const nudges: Duty = async (look) => {
  const { tx, desk, now, words, zone } = look;
  const coming = await blocksWhere(tx, desk.personId, isComing(now));
  const due = coming.filter(({ start }) => start <= now);
  // A plan that no longer fits may still stand, but nobody is nudged in the middle of a flight.
  const onNow =
    due.length > 0 ? await occurrencesIn(tx, desk.personId, { start: now, end: now + 1 }, look.config.holidays) : [];
  const hard = onNow.find(({ event }) => event.hard);
  if (hard) return [hard.end];
  for (const block of due) {
    const { id, todo } = block;
    const isPaused = now < (desk.pausedUntil ?? 0) && todo.priority >= "P2";
    if (isPaused || !(await look.isFirst(`nudge:${id}`))) continue;
    if (desk.state === "INIT" || desk.state === "REVIEW") await setDesk(tx, desk.personId, { state: "EXECUTE" });
    const lines = [
      ["▶ ", bold(todo.title)],
      `${hoursText(block, zone)} · ${todo.priority}`,
      ...(todo.goal ? [words.tasks.goal(todo.goal)] : []),
    ];
    await look.say(
      { lines, actions: blockActions(id, words), subjects: [blockSubject(id)] },
      { priority: PRIORITIES.indexOf(todo.priority), watch: { kind: "nudge", id, dueAt: block.start } },
    );
  }
  return coming.map(({ start }) => start);
};

/** What was cancelled, moved or planned again while it waited to be sent does not go. */
export function pingWatchers({ holidays }: Config): Watcher[] {
  const ended = async (): Promise<void> => undefined;
  const only = (holds: boolean, card: Card): Card | undefined => (holds ? card : undefined);
  return [
    {
      kind: "nudge",
      beforeSend: async (db, { id }, card, now) =>
        only((await db.$count(blocks, and(eq(blocks.id, id), isComing(now)))) > 0, card),
      ended,
    },
    {
      kind: "event",
      async beforeSend(db, { id, dueAt }, card) {
        const [event] = await db
          .select()
          .from(events)
          .where(and(eq(events.id, id), eq(events.status, "active")));
        return only(
          event !== undefined &&
            occurrencesOf(event, { start: dueAt, end: dueAt + 1 }, holidays).some(({ start }) => start === dueAt),
          card,
        );
      },
      ended,
    },
  ];
}
