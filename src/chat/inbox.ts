import { and, eq, isNull, lt, notInArray, type SQL, sql } from "drizzle-orm";
import { type Language, languageOfLocale } from "../locale/words.ts";
import { storable } from "../runtime/json.ts";
import type { Db } from "../store/database.ts";
import { type Account, accounts, type Chat, chats, type Person, people } from "../store/tables.ts";
import { DAY_MS } from "../time/wall.ts";
import type { Content, Incoming } from "./adapter.ts";
import { accountFor, chatFor } from "./directory.ts";
import { inbox } from "./tables.ts";

/** An inbox row that awaits its turn. */
export interface Arrival {
  id: number;
  key: string;
  /** Arrivals of one lane run in order. A chat has two, so that a button never waits behind a model call. */
  lane: string;
  sentAt: number;
  content: Content;
  commits: number;
  restarts: number;
  progress: unknown;
  person: Person;
  account: Account;
  chat: Chat;
}

/** Stores what arrived. False for a repeat. */
export function storeIncoming(
  db: Db,
  platform: string,
  raw: Incoming,
  language: Language,
  now: number,
): Promise<boolean> {
  const { key, place, sender, sentAt, content } = storable(raw);
  return db.transaction(async (tx) => {
    const account = await accountFor(tx, platform, sender, languageOfLocale(sender.locale) ?? language, now);
    const chat = await chatFor(tx, account, place, sentAt, content.kind !== "press");
    const stored = await tx
      .insert(inbox)
      .values({ platform, key, chatId: chat.id, accountId: account.id, sentAt, content })
      .onConflictDoNothing()
      .returning({ id: inbox.id });
    return stored.length > 0;
  });
}

const lane: SQL<string> = sql`${inbox.chatId}::text || case when ${inbox.content}->>'kind' = 'press' then ':press' else '' end`;

/** The oldest arrivals outside the busy lanes, in order. */
export async function waitingArrivals(db: Db, platform: string, busyLanes: string[]): Promise<Arrival[]> {
  const rows = await db
    .select({ row: inbox, lane, person: people, account: accounts, chat: chats })
    .from(inbox)
    .innerJoin(accounts, eq(accounts.id, inbox.accountId))
    .innerJoin(people, eq(people.id, accounts.personId))
    .innerJoin(chats, eq(chats.id, inbox.chatId))
    .where(and(eq(inbox.platform, platform), isNull(inbox.doneAt), notInArray(lane, busyLanes)))
    .orderBy(inbox.id)
    .limit(32);
  return rows.flatMap(({ row, ...rest }) => (row.content ? [{ ...row, content: row.content, ...rest }] : []));
}

/** The turn has been taken further, ended or restarted elsewhere, so this attempt must be dropped. */
export class Overtaken extends Error {}

/**
 * Part of every round's transaction: records that it ran, with the `progress` to resume from, or else ends the turn.
 * It fences off a process that has lost the platform's lock.
 */
export async function markRound(tx: Db, arrival: Arrival, now: number, progress?: unknown): Promise<void> {
  const marked = await tx
    .update(inbox)
    .set({
      commits: arrival.commits + 1,
      ...(progress ? { progress } : { progress: null, content: null, doneAt: now }),
    })
    .where(and(eq(inbox.id, arrival.id), eq(inbox.commits, arrival.commits), eq(inbox.restarts, arrival.restarts)))
    .returning({ id: inbox.id });
  if (marked.length === 0) throw new Overtaken();
}

/** Ends turns unanswered. One that is under way is overtaken, and commits nothing more. */
export async function endTurns(tx: Db, which: SQL | undefined, now: number): Promise<void> {
  await tx
    .update(inbox)
    .set({ commits: sql`${inbox.commits} + 1`, progress: null, content: null, doneAt: now })
    .where(and(which, isNull(inbox.doneAt)));
}

/** A turn that is under way drops the round in hand, and makes it again from what is stored now. */
export async function restartTurns(tx: Db, which: SQL | undefined): Promise<void> {
  await tx
    .update(inbox)
    .set({ restarts: sql`${inbox.restarts} + 1` })
    .where(and(which, isNull(inbox.doneAt)));
}

/** Telegram repeats an update for a day at most, so a week of keys is ample. */
export async function pruneInbox(db: Db, now: number): Promise<void> {
  await db.delete(inbox).where(lt(inbox.doneAt, now - 7 * DAY_MS));
}
