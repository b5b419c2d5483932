// What the planner reports by itself: conflicts a day ahead, reviews, and the morning brief. None needs the model.
import { clashesIn, type Occurrence, occurrencesIn } from "../../calendar/occurrences.ts";
import { bold } from "../../chat/card.ts";
import { type Interval, overlaps } from "../../time/intervals.ts";
import { DAY_MS, HOUR_MS, instantOf, MINUTE_MS, wallAt } from "../../time/wall.ts";
import { agendaOf } from "../agenda.ts";
import { type Day, dayAt, dayOn, hoursOn, weekAt, workdaysIn } from "../days.ts";
import { clashText } from "../describe.ts";
import { setDesk } from "../desk.ts";
import { clashKey, conflictWarning } from "../events/conflicts.ts";
import { learn } from "../execution/learning.ts";
import { reviewOf } from "../execution/review.ts";
import { blocksIn } from "../queries.ts";
import { type Duty, type Look, UNASKED } from "./duty.ts";

/** Time to press Done on the last block. */
const AFTER_LAST_BLOCK_MS = 15 * MINUTE_MS;
const REVIEW_LATE_UP_TO_MS = 3 * DAY_MS;
const BRIEF_LATE_UP_TO_MS = 6 * HOUR_MS;
const CLASHES_SHOWN = 10;
export const BRIEF = "brief";

/** These can be settled only in their own calendars, and a shared one has many, so they share one message. */
async function reportImported(look: Look, clashes: [Occurrence, Occurrence][]): Promise<void> {
  const { words } = look;
  const lines: string[] = [];
  for (const clash of clashes.slice(0, CLASHES_SHOWN))
    if (await look.isFirst(clashKey(...clash))) lines.push(`• ${clashText(clash, look)}`);
  if (lines.length > 0) await look.say({ lines: [[bold(words.calendar.clashes)], ...lines] }, UNASKED);
}

export const conflictWarnings: Duty = async (look) => {
  const { tx, desk, now, config, quietUntil } = look;
  const times: number[] = [];
  const imported: [Occurrence, Occurrence][] = [];
  for (const clash of clashesIn(
    await occurrencesIn(tx, desk.personId, { start: now, end: now + 3 * DAY_MS }, config.holidays),
  )) {
    const dueAt = Math.max(clash[1].start - DAY_MS, quietUntil ?? 0);
    if (times.at(-1) !== dueAt) times.push(dueAt);
    if (dueAt > now) continue;
    if (clash.every(({ event }) => event.calendarId)) imported.push(clash);
    else if (await look.isFirst(clashKey(...clash)))
      await look.say(await conflictWarning({ ...look, db: tx, holidays: config.holidays }, clash), { priority: 1 });
  }
  await reportImported(look, imported);
  return times;
};

/** Each day that has blocks is reviewed at its end, and its week after the week's last working day. */
function reviewTimes(look: Look, planned: Interval[]): Map<string, { period: Day; dueAt: number }> {
  const due = new Map<string, { period: Day; dueAt: number }>();
  for (const [name, periodAt] of [
    ["day", dayAt],
    ["week", weekAt],
  ] as const) {
    for (const block of planned) {
      const period = periodAt(block.start, look);
      const key = `${name}:${period.date.toISODate()}`;
      if (due.has(key)) continue;
      const own = planned.filter((other) => overlaps(other, period));
      const worked = [
        ...own.flatMap(({ start }) => hoursOn(dayAt(start, look), look) ?? []),
        ...(name === "week" ? workdaysIn(period, look, look.config.holidays) : []),
      ];
      due.set(key, {
        period,
        dueAt: Math.max(...worked.map(({ end }) => end), ...own.map(({ end }) => end + AFTER_LAST_BLOCK_MS)),
      });
    }
  }
  return due;
}

export const reviews: Duty = async (look) => {
  const { tx, desk, now, quietUntil } = look;
  const planned = await blocksIn(tx, desk.personId, {
    start: weekAt(now - REVIEW_LATE_UP_TO_MS, look).start,
    end: weekAt(now, look).end + 7 * DAY_MS,
  });
  const times: number[] = [];
  for (const [key, { period, dueAt }] of reviewTimes(look, planned)) {
    times.push(Math.max(dueAt, quietUntil ?? 0));
    if (quietUntil || dueAt > now || dueAt < now - REVIEW_LATE_UP_TO_MS || !(await look.isFirst(`review:${key}`)))
      continue;
    const profile = await learn(tx, desk);
    if (!desk.reviews) continue;
    if (desk.state !== "PLAN" && desk.state !== "CLARIFY") await setDesk(tx, desk.personId, { state: "REVIEW" });
    await look.say(await reviewOf(tx, desk.personId, period, { ...look, profile }), UNASKED);
  }
  return times;
};

/** Its time was chosen by the person, so quiet hours do not hold it. */
export const morningBrief: Duty = async (look) => {
  const { tx, desk, now, zone, words, config } = look;
  const { brief } = desk;
  if (!brief) return [];
  const today = wallAt(now, zone).startOf("day");
  const dates = Array.from({ length: 9 }, (_, n) => today.plus({ days: n - 1 })).filter(({ weekday }) =>
    brief.days.includes(weekday),
  );
  const due = dates.map((date) => ({ date, at: instantOf(date.plus({ minutes: brief.minute }), zone) }));
  for (const { date, at } of due) {
    if (
      at > now ||
      at < Math.max(brief.since, now - BRIEF_LATE_UP_TO_MS) ||
      !(await look.isFirst(`brief:${date.toISODate()}`))
    )
      continue;
    const [heading = "", ...rest] = (await agendaOf(tx, desk.personId, dayOn(date, look), look, config)).lines;
    await look.say(
      { lines: [[bold(`${words.planner.brief} · `), ...[heading].flat()], ...rest], subjects: [{ kind: BRIEF }] },
      UNASKED,
    );
  }
  return due.map(({ at }) => at);
};
