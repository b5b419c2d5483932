import { and, eq, isNull, lt, notInArray, type SQL, sql } from "drizzle-orm";
import { type Language, languageOfLocale } from "../locale/words.ts";
import { storable } from "../runtime/json.ts";
import { type Db, notify } from "../store/database.ts";
import { type Account, accounts, type Chat, chats, type Person, people } from "../store/tables.ts";
import { DAY_MS } from "../time/wall.ts";
import type { Content, Incoming } from "./adapter.ts";
import { accountFor, chatFor } from "./directory.ts";
import { inbox } from "./tables.ts";

/** An inbox row that awaits its turn. */
export interface Arrival {
  id: number;
  key: string;
  /** Arrivals of one lane run in order. Buttons and queued work have their own, and never wait behind a model call. */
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

export const inboxChannel = (platform: string): string => `inbox_${platform}`;

/** Gives a person a turn that nobody typed, in whichever process holds the chat's platform. False if `key` is known. */
export async function queueTurn(
  tx: Db,
  { personId, chat, key, sentAt }: { personId: number; chat: Chat; key: string; sentAt: number },
  content: Content,
): Promise<boolean> {
  const { platform } = chat;
  const theirs = await tx
    .select({ id: accounts.id })
    .from(accounts)
    .where(and(eq(accounts.personId, personId), eq(accounts.platform, platform)));
  const account = theirs.find(({ id }) => id === chat.accountId) ?? theirs[0];
  if (!account) return false;
  const stored = await tx
    .insert(inbox)
    .values({ platform, key, chatId: chat.id, accountId: account.id, sentAt, content: storable(content) })
    .onConflictDoNothing()
    .returning({ id: inbox.id });
  await notify(tx, inboxChannel(platform));
  return stored.length > 0;
}

const kind = sql`${inbox.content}->>'kind'`;
const lane: SQL<string> = sql`${inbox.chatId}::text || case when ${kind} in ('press', 'work') then ':' || (${kind}) else '' end`;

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

const isAsRead = ({ id, commits, restarts }: Arrival): SQL | undefined =>
  and(eq(inbox.id, id), eq(inbox.commits, commits), eq(inbox.restarts, restarts));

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
    .where(isAsRead(arrival))
    .returning({ id: inbox.id });
  if (marked.length === 0) throw new Overtaken();
}

/** Puts a better reading in the place of what arrived, before its first round. */
export async function rewriteArrival(tx: Db, arrival: Arrival, content: Content): Promise<Arrival> {
  const rewritten = { content: storable(content), restarts: arrival.restarts + 1 };
  const marked = await tx.update(inbox).set(rewritten).where(isAsRead(arrival)).returning({ id: inbox.id });
  if (marked.length === 0) throw new Overtaken();
  return { ...arrival, ...rewritten };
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
