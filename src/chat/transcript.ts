import { and, arrayContains, desc, eq } from "drizzle-orm";
import { type Db, only } from "../store/database.ts";
import type { Text } from "./adapter.ts";
import { type Message, messages } from "./tables.ts";

export async function recordMessage(tx: Db, message: typeof messages.$inferInsert): Promise<number> {
  return only(await tx.insert(messages).values(message).returning({ id: messages.id })).id;
}

/** Records what a person wrote. An edit replaces the earlier text. */
export async function recordHeard(tx: Db, chatId: number, personId: number, message: Text, at: number): Promise<void> {
  const { text, messageId } = message;
  const earlier = message.edited ? await findMessage(tx, chatId, messageId) : undefined;
  if (earlier) await tx.update(messages).set({ text }).where(eq(messages.id, earlier.id));
  else
    await recordMessage(tx, {
      chatId,
      personId,
      role: message.forwarded ? "forward" : "user",
      text,
      at,
      platformIds: [messageId],
    });
}

export async function findMessage(db: Db, chatId: number, platformId: string): Promise<Message | undefined> {
  const [found] = await db
    .select()
    .from(messages)
    .where(and(eq(messages.chatId, chatId), arrayContains(messages.platformIds, [platformId])))
    .orderBy(desc(messages.id))
    .limit(1);
  return found;
}

/** The last thing that the bot said to this person here. */
export async function lastSaidTo(db: Db, chatId: number, personId: number): Promise<Message | undefined> {
  const [found] = await db
    .select()
    .from(messages)
    .where(and(eq(messages.chatId, chatId), eq(messages.personId, personId), eq(messages.role, "bot")))
    .orderBy(desc(messages.id))
    .limit(1);
  return found;
}
