// What the planner's timer does for connected calendars, in both directions.
import { and, eq, gt, isNotNull, or } from "drizzle-orm";
import { calendarsWhere, setCalendar } from "../../calendar/queries.ts";
import { calendars, events } from "../../calendar/tables.ts";
import type { Cause } from "../../calendar/trouble.ts";
import { wakeTimers } from "../../engine/timers.ts";
import { idsOf, isAmong } from "../../store/database.ts";
import { DAY_MS } from "../../time/wall.ts";
import { draftsOf } from "../drafts/drafting.ts";
import { type Duty, UNASKED } from "../watch/duty.ts";
import { calendarCall } from "./instructions.ts";
import { digestOf, publishedBlocks } from "./publishing.ts";

/** Has the confirmed plan checked against what has changed, unless a draft that knows of it is waiting. */
export const calendarChanges: Duty = async ({ tx, desk, now, quietUntil, queue }) => {
  const changed = await calendarsWhere(tx, and(eq(calendars.personId, desk.personId), isNotNull(calendars.changedAt)));
  if (changed.length === 0) return [];
  if (quietUntil) return [quietUntil];
  const times = changed.map(({ changedAt }) => changedAt ?? now);
  const [draft] = await draftsOf(tx, desk.personId);
  if (draft && now < draft.madeAt + DAY_MS) {
    const later = and(
      eq(events.personId, desk.personId),
      isNotNull(events.calendarId),
      gt(events.touchedAt, draft.madeAt),
    );
    if ((await tx.select({ id: events.id }).from(events).where(later).limit(1)).length === 0)
      return [draft.madeAt + DAY_MS];
  }
  await tx
    .update(calendars)
    .set({ changedAt: null })
    .where(isAmong(calendars.id, idsOf(changed)));
  await queue(calendarCall("changed", { since: Math.min(...times) }));
  return [];
};

/** These may pass by themselves. */
const PASSING: (Cause | null)[] = [null, "unreachable", "slow", "server"];

/** Says, at most once a fortnight, that a calendar needs mending or has been out of reach for a day. */
export const calendarTroubles: Duty = async (look) => {
  const { tx, desk, now, quietUntil, config } = look;
  const failing = or(isNotNull(calendars.trouble), isNotNull(calendars.writeTrouble));
  for (const calendar of await calendarsWhere(tx, and(eq(calendars.personId, desk.personId), failing))) {
    const { id, trouble, writeTrouble, readAt } = calendar;
    if (PASSING.includes(trouble ?? writeTrouble) && now < readAt + DAY_MS) continue;
    if (quietUntil) return [quietUntil];
    const lines = config.calendars.troubles(calendar, look).map((line) => `⚠️ ${line}`);
    if (lines.length > 0 && (await look.isFirst(`calendar:${id}:${trouble ? readAt : writeTrouble}`)))
      await look.say({ lines }, UNASKED);
  }
  return [];
};

/** Brings the next refresh forward if the blocks differ from those last written. After a failure it keeps its time. */
export const planChanges: Duty = async ({ tx, desk, words, now }) => {
  for (const calendar of await calendarsWhere(
    tx,
    and(eq(calendars.personId, desk.personId), eq(calendars.writes, true)),
  )) {
    if (calendar.trouble || calendar.writeTrouble) continue;
    if (calendar.written === digestOf(await publishedBlocks(tx, desk.personId, words, now))) continue;
    await setCalendar(tx, calendar.id, { refreshAt: now });
    await wakeTimers(tx);
  }
  return [];
};
