import { and, eq, notInArray } from "drizzle-orm";
import { randomId } from "../runtime/ids.ts";
import { type Db, notify } from "../store/database.ts";
import { type Chat, chats } from "../store/tables.ts";
import type { Card } from "./card.ts";
import { messages, type Outgoing, outbox, type Watch } from "./tables.ts";

/** Replies go with urgent pings, ahead of any backlog. */
export const REPLY_PRIORITY = 0;
/** Nothing may come between the parts of one message. */
const BEGUN_PRIORITY = -1;

export const outboxChannel = (platform: string): string => `outbox_${platform}`;

export type Ending = "sent" | "dropped" | "undelivered";

/** Lets a feature follow its own outgoing messages. */
export interface Watcher {
  kind: string;
  /** The card as it should read now, or nothing if it must no longer go. */
  beforeSend(db: Db, watch: Watch, card: Card, now: number): Promise<Card | undefined>;
  /** Runs in the transaction that removes the row. */
  ended(tx: Db, watch: Watch, ending: Ending): Promise<void>;
}

export async function enqueue(
  tx: Db,
  chat: Chat,
  row: { personId: number; card: Card; priority: number; messageId?: number; watch?: Watch },
): Promise<void> {
  await tx.insert(outbox).values({ ...row, platform: chat.platform, chatId: chat.id, key: randomId(16) });
  await notify(tx, outboxChannel(chat.platform));
}

export function waitingCards(
  db: Db,
  platform: string,
  exceptChats: number[],
): Promise<{ row: Outgoing; chat: Chat }[]> {
  return db
    .select({ row: outbox, chat: chats })
    .from(outbox)
    .innerJoin(chats, eq(chats.id, outbox.chatId))
    .where(and(eq(outbox.platform, platform), notInArray(outbox.chatId, exceptChats)))
    .orderBy(outbox.priority, outbox.id)
    .limit(16);
}

/** Keeps the card as it was when its first part went, so that it is cut the same way on every later attempt. */
export async function recordPart(db: Db, row: Outgoing, card: Card, sentIds: string[]): Promise<void> {
  await db.update(outbox).set({ card, sentIds, priority: BEGUN_PRIORITY }).where(eq(outbox.id, row.id));
}

export async function redirect(tx: Db, row: Outgoing, chat: Chat): Promise<void> {
  const refusedBy = [...row.refusedBy, row.chatId];
  // Mentions hold the user ids of the platform that the card was made for.
  const card = { ...row.card, spans: row.card.spans.map(({ mention: _, ...span }) => span) };
  await tx
    .update(outbox)
    .set({ platform: chat.platform, chatId: chat.id, key: randomId(16), sentIds: [], refusedBy, card })
    .where(eq(outbox.id, row.id));
  if (row.messageId) await tx.update(messages).set({ chatId: chat.id }).where(eq(messages.id, row.messageId));
  await notify(tx, outboxChannel(chat.platform));
}

/** Removes the row. The transcript keeps only what was really said. */
export async function remove(tx: Db, row: Outgoing, sentIds: string[]): Promise<void> {
  await tx.delete(outbox).where(eq(outbox.id, row.id));
  if (!row.messageId) return;
  if (sentIds.length > 0) await tx.update(messages).set({ platformIds: sentIds }).where(eq(messages.id, row.messageId));
  else await tx.delete(messages).where(eq(messages.id, row.messageId));
}
