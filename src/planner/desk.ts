// A person's row in the planner, and the state that it holds.
import { and, eq } from "drizzle-orm";
import type { Round, Turn } from "../engine/feature.ts";
import { wakeTimers } from "../engine/timers.ts";
import { type Db, only } from "../store/database.ts";
import type { Clockwork } from "./days.ts";
import { isComing } from "./queries.ts";
import { DEFAULT_PROFILE, type Profile } from "./solver/problem.ts";
import { blocks, type Desk, desks, drafts, notices } from "./tables.ts";

export async function findDesk(db: Db, personId: number): Promise<Desk | undefined> {
  return (await db.select().from(desks).where(eq(desks.personId, personId)))[0];
}

export async function profileOf(db: Db, personId: number): Promise<Profile> {
  return (await findDesk(db, personId))?.profile ?? DEFAULT_PROFILE;
}

/** Call before any change. It locks the row against the timer, which looks at everything again once the round commits. */
export async function openDesk({ tx, person, chat, now }: Round): Promise<Desk> {
  const set = { wakeAt: now, chatId: chat.groupId === null ? chat.id : undefined };
  const fresh = { personId: person.id, profile: DEFAULT_PROFILE, learnSince: now, touchedAt: now };
  await wakeTimers(tx);
  return only(
    await tx
      .insert(desks)
      .values({ ...fresh, ...set })
      .onConflictDoUpdate({ target: desks.personId, set })
      .returning(),
  );
}

/** For what is no part of the profile, and so has no Undo. */
export async function setDesk(tx: Db, personId: number, set: Partial<Desk>): Promise<void> {
  await tx.update(desks).set(set).where(eq(desks.personId, personId));
}

/** Goes to the state that follows from what is stored: a draft waits, a plan is running, or neither. */
export async function settleState(tx: Db, personId: number, now: number): Promise<void> {
  const coming = and(eq(blocks.personId, personId), isComing(now));
  const hasDraft = (await tx.$count(drafts, eq(drafts.personId, personId))) > 0;
  await setDesk(tx, personId, {
    state: hasDraft ? "PLAN" : (await tx.$count(blocks, coming)) > 0 ? "EXECUTE" : "INIT",
  });
}

/** True the first time that it is asked with a key. */
export async function isFirstNotice(tx: Db, personId: number, key: string, now: number): Promise<boolean> {
  return (await tx.insert(notices).values({ personId, key, at: now }).onConflictDoNothing().returning()).length > 0;
}

export async function clockworkOf({ person, zone }: Pick<Turn, "person" | "zone">, db: Db): Promise<Clockwork> {
  return { zone, profile: await profileOf(db, person.id) };
}
