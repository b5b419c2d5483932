// Due rows become pings. The run, its card and the next time commit together, so a crash leaves nothing to repair.
import { and, eq, inArray, isNotNull, lte, min, ne, type SQL, sql } from "drizzle-orm";
import { clip } from "../chat/card.ts";
import type { Timer } from "../engine/feature.ts";
import { post } from "../engine/post.ts";
import { wordsFor } from "../locale/words.ts";
import { quietUntil } from "../people/quiet-hours.ts";
import type { Log } from "../runtime/log.ts";
import { type Db, only } from "../store/database.ts";
import { chats, people } from "../store/tables.ts";
import { hasHolidayData } from "../time/chinese-calendar.ts";
import { MINUTE_MS, wallAt } from "../time/wall.ts";
import type { Config } from "./config.ts";
import { isReminder } from "./deeds.ts";
import type { Errands } from "./errands.ts";
import { holdOccurrence } from "./holding.ts";
import { type Owned, postPing } from "./pings.ts";
import { advance } from "./progress.ts";
import { type Run, runs, type Task, tasks } from "./tables.ts";

const BATCH = 25;
export const NAG_EVERY_MS = 10 * MINUTE_MS;
const MAX_NAGS = 6;

function nagAfter(task: Task, nags: number, now: number): { nags: number; againAt: number | null } {
  return { nags, againAt: task.nag && nags < MAX_NAGS ? now + NAG_EVERY_MS : null };
}

/** Pings that never left, because the platform is down or refused them, fold into the new one. Older nags end. */
async function absorbEarlier(tx: Db, task: Task, latest: Run): Promise<number> {
  const ofTask = and(eq(runs.taskId, task.id), ne(runs.id, latest.id));
  if (task.nag)
    await tx
      .update(runs)
      .set({ againAt: null })
      .where(and(ofTask, isNotNull(runs.nags), isNotNull(runs.againAt)));
  const stuck = await tx
    .update(runs)
    .set({ status: "dropped" })
    .where(and(ofTask, inArray(runs.status, ["queued", "undelivered"])))
    .returning();
  return stuck.reduce((sum, run) => sum + (run.pingAt === run.dueAt ? run.missed + 1 : 0), 0);
}

/** A series of workdays says so once, as it crosses into a year whose holidays are unknown. */
function holidayNote({ task, person }: Owned, nextAt: number | null, config: Config): string[] {
  if (!task.schedule.repeat?.workdays || nextAt === null) return [];
  const { year } = wallAt(nextAt, task.schedule.zone);
  const crosses =
    year !== wallAt(task.nextAt ?? nextAt, task.schedule.zone).year && !hasHolidayData(year, config.holidays);
  return crosses ? [wordsFor(person.language).tasks.noHolidayData(year)] : [];
}

/** The ping of a held run whose conditions have been looked at. */
export async function releasePing(tx: Db, owned: Owned, run: Run, now: number, notes: string[]): Promise<void> {
  const { task } = owned;
  const missed = run.missed + (task.schedule.repeat ? await absorbEarlier(tx, task, run) : 0);
  await tx
    .update(runs)
    .set({ status: "queued", workAt: null, missed, ...nagAfter(task, 0, now) })
    .where(eq(runs.id, run.id));
  await postPing(tx, owned, run, now, notes);
}

async function fireOccurrence(tx: Db, owned: Owned, config: Config, now: number): Promise<void> {
  const { task, person } = owned;
  // The bot chose the time of an implicit reminder, so quiet hours hold it back.
  const heldUntil =
    task.details.source === "implicit" ? quietUntil(person, person.zone ?? config.defaultZone, now) : undefined;
  if (heldUntil) {
    await tx.update(tasks).set({ wakeAt: heldUntil }).where(eq(tasks.id, task.id));
    return;
  }
  const { passed, last, position } = advance(task, now, config.holidays);
  await tx
    .update(tasks)
    .set({ ...position, wakeAt: position.nextAt, reading: null, failures: 0, touchedAt: now })
    .where(eq(tasks.id, task.id));
  if (last === undefined) return;
  if (!isReminder(task.details) || task.details.conditions) return holdOccurrence(tx, task, last, passed - 1, now);
  // An Undo can bring back an occurrence that has already fired.
  const [run] = await tx
    .insert(runs)
    .values({
      taskId: task.id,
      dueAt: last,
      pingAt: last,
      status: "queued",
      missed: passed - 1,
      ...nagAfter(task, 0, now),
    })
    .onConflictDoNothing()
    .returning();
  if (!run) return;
  const absorbed = task.schedule.repeat ? await absorbEarlier(tx, task, run) : 0;
  if (absorbed > 0)
    await tx
      .update(runs)
      .set({ missed: run.missed + absorbed })
      .where(eq(runs.id, run.id));
  await postPing(
    tx,
    { ...owned, task: { ...task, ...position } },
    run,
    now,
    holidayNote(owned, position.nextAt, config),
  );
}

async function fireAgain(tx: Db, owned: Owned, now: number): Promise<void> {
  const { task } = owned;
  for (const run of await tx
    .select()
    .from(runs)
    .where(and(eq(runs.taskId, task.id), lte(runs.againAt, now)))) {
    const again = {
      status: "queued",
      pingAt: run.againAt ?? now,
      ...nagAfter(task, (run.nags ?? -1) + 1, now),
    } as const;
    const updated = only(
      await tx
        .update(runs)
        .set(task.status === "active" ? again : { againAt: null })
        .where(eq(runs.id, run.id))
        .returning(),
    );
    if (task.status === "active") await postPing(tx, owned, updated, now);
  }
}

/** A row that throws waits, longer each time, and holds up no other. Its owner is told once, with its text. */
async function putOff(tx: Db, { task, person, chat }: Owned, now: number): Promise<void> {
  const later = now + Math.min(2 ** task.failures, 60) * MINUTE_MS;
  const wakeAt = task.wakeAt !== null && task.wakeAt <= now ? later : task.wakeAt;
  await tx
    .update(tasks)
    .set({ wakeAt, failures: task.failures + 1 })
    .where(eq(tasks.id, task.id));
  await tx
    .update(runs)
    .set({ againAt: later })
    .where(and(eq(runs.taskId, task.id), lte(runs.againAt, now)));
  const words = wordsFor(person.language);
  if (task.failures === 0)
    await post(tx, { person, chat, words, now }, { lines: [words.tasks.fireFailed(clip(task.message, 300))] });
}

export function taskTimer(config: Config, errands: Errands, log: Log): Timer {
  async function fireBatch(
    db: Db,
    due: SQL,
    now: number,
    fire: (tx: Db, owned: Owned) => Promise<void>,
  ): Promise<number> {
    async function claimEach(tx: Db, take: (owned: Owned) => Promise<void>): Promise<number> {
      const claimed = await tx
        .select({ task: tasks, person: people, chat: chats })
        .from(tasks)
        .innerJoin(people, eq(people.id, tasks.personId))
        .innerJoin(chats, eq(chats.id, tasks.chatId))
        .where(due)
        .orderBy(tasks.priority, tasks.wakeAt, tasks.id)
        .limit(BATCH)
        .for("no key update", { of: tasks, skipLocked: true });
      for (const owned of claimed) await take(owned);
      return claimed.length;
    }
    const apart = (tx: Db, owned: Owned): Promise<void> =>
      tx
        .transaction((savepoint) => fire(savepoint, owned))
        .catch((err: unknown) => {
          log.error({ err, taskId: owned.task.id }, "a task failed to fire and is put off");
          return putOff(tx, owned, now);
        });
    // Savepoints are a quarter of the work, so they are used only once a batch has failed without them.
    return db
      .transaction((tx) => claimEach(tx, (owned) => fire(tx, owned)))
      .catch(() => db.transaction((tx) => claimEach(tx, (owned) => apart(tx, owned))));
  }

  return {
    async fire(db, now) {
      const earliestAgain = sql`(select min(${runs.againAt}) from ${runs})`.mapWith(runs.againAt);
      const earliestWork = sql`(select min(work_at) from ${runs} where runs.status = 'held')`.mapWith(runs.workAt);
      const earliest = only(
        await db.select({ wakeAt: min(tasks.wakeAt), againAt: earliestAgain, workAt: earliestWork }).from(tasks),
      );
      const [wakeAt, againAt, workAt] = [
        earliest.wakeAt ?? Number.POSITIVE_INFINITY,
        earliest.againAt ?? Number.POSITIVE_INFINITY,
        earliest.workAt ?? Number.POSITIVE_INFINITY,
      ];
      if (Math.min(wakeAt, againAt, workAt) > now) return Math.min(wakeAt, againAt, workAt);
      const snoozed = inArray(tasks.id, db.select({ id: runs.taskId }).from(runs).where(lte(runs.againAt, now)));
      const fired =
        (wakeAt > now
          ? 0
          : await fireBatch(db, lte(tasks.wakeAt, now), now, (tx, owned) => fireOccurrence(tx, owned, config, now))) +
        (againAt > now ? 0 : await fireBatch(db, snoozed, now, (tx, owned) => fireAgain(tx, owned, now))) +
        (workAt > now ? 0 : await errands.dispatch(db, now));
      // With none claimed, another transaction holds them and will be done shortly.
      return fired > 0 ? now : now + 50;
    },
  };
}
