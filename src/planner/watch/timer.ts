// The planner's one timer row for each person. What is due is worked out afresh each time, so no change, and no Undo
// of one, can leave a stale nudge behind.
import { eq, lte, min, sql } from "drizzle-orm";
import { queueTurn } from "../../chat/inbox.ts";
import type { Timer } from "../../engine/feature.ts";
import { post } from "../../engine/post.ts";
import { CLAIM_RETRY_MS } from "../../engine/timers.ts";
import { wordsFor } from "../../locale/words.ts";
import { quietUntil } from "../../people/quiet-hours.ts";
import { deliveryChat } from "../../people/seats.ts";
import { randomId } from "../../runtime/ids.ts";
import type { Log } from "../../runtime/log.ts";
import { type Db, only } from "../../store/database.ts";
import { type Chat, chats, type Person, people } from "../../store/tables.ts";
import { MINUTE_MS } from "../../time/wall.ts";
import { calendarChanges, calendarTroubles, planChanges } from "../calendars/duties.ts";
import type { Config } from "../config.ts";
import { isFirstNotice, setDesk, settleState } from "../desk.ts";
import { type Desk, desks } from "../tables.ts";
import type { Duty, Look } from "./duty.ts";
import { eventPings, nudges } from "./pings.ts";
import { conflictWarnings, morningBrief, reviews } from "./reports.ts";

const DUTIES: Duty[] = [
  eventPings,
  nudges,
  conflictWarnings,
  reviews,
  morningBrief,
  calendarChanges,
  calendarTroubles,
  planChanges,
];
const BATCH = 5;

function lookOf(
  tx: Db,
  { desk, person, chat }: { desk: Desk; person: Person; chat: Chat },
  config: Config,
  now: number,
): Look {
  const zone = person.zone ?? config.defaultZone;
  const words = wordsFor(person.language);
  return {
    tx,
    desk,
    config,
    now,
    zone,
    words,
    profile: desk.profile,
    quietUntil: quietUntil(person, zone, now),
    isFirst: (key) => isFirstNotice(tx, person.id, key, now),
    async queue(instruction) {
      const turn = { personId: person.id, chat: await deliveryChat(tx, person, chat), sentAt: now };
      await queueTurn(
        tx,
        { ...turn, key: `planner-${randomId(16)}` },
        { kind: "work", origin: "rule", instructions: [instruction] },
      );
    },
    say: async (reply, sending) =>
      post(tx, { person, chat: await deliveryChat(tx, person, chat), words, now }, reply, sending),
  };
}

export function plannerTimer(config: Config, log: Log): Timer {
  /** A duty that throws is tried again in a minute, and holds up no other. */
  async function attend(tx: Db, owned: { desk: Desk; person: Person; chat: Chat | null }, now: number): Promise<void> {
    const { desk, person, chat } = owned;
    const times: number[] = [];
    if (desk.state === "PLAN" || desk.state === "EXECUTE") await settleState(tx, person.id, now);
    for (const duty of DUTIES) {
      try {
        if (chat)
          times.push(
            ...(await tx.transaction((savepoint) => duty(lookOf(savepoint, { desk, person, chat }, config, now)))),
          );
      } catch (err) {
        log.error({ err, personId: person.id }, "a planner duty failed and is put off");
        times.push(now + MINUTE_MS);
      }
    }
    const next = times.reduce((least, at) => (at > now && at < least ? at : least), Number.POSITIVE_INFINITY);
    await setDesk(tx, person.id, { wakeAt: Number.isFinite(next) ? next : null });
  }

  return {
    async fire(db, now) {
      const earliest = only(await db.select({ at: min(desks.wakeAt) }).from(desks)).at ?? Number.POSITIVE_INFINITY;
      if (earliest > now) return earliest;
      return db.transaction(async (tx) => {
        const claimed = await tx
          .select({ desk: desks, person: people, chat: chats })
          .from(desks)
          .innerJoin(people, eq(people.id, desks.personId))
          .leftJoin(chats, eq(chats.id, sql`coalesce(${desks.chatId}, ${people.homeChatId})`))
          .where(lte(desks.wakeAt, now))
          .orderBy(desks.wakeAt)
          .limit(BATCH)
          .for("no key update", { of: desks, skipLocked: true });
        for (const owned of claimed) await attend(tx, owned, now);
        return claimed.length > 0 ? now : now + CLAIM_RETRY_MS;
      });
    },
  };
}
