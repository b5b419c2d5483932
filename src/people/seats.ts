import { eq } from "drizzle-orm";
import { type Db, only } from "../store/database.ts";
import { prepared, slot } from "../store/prepared.ts";
import { type Account, accounts, type Chat, chats, type Person, people } from "../store/tables.ts";

export const platformName = ({ platform }: { platform: string }): string =>
  platform.replace(/^./, (first) => first.toUpperCase());
export const accountName = (account: Account): string => `${platformName(account)} (${account.name})`;

export function accountsOf(db: Db, personId: number): Promise<Account[]> {
  return db.select().from(accounts).where(eq(accounts.personId, personId)).orderBy(accounts.id);
}

/** Gives an account a new person, who has nothing of the former one but a way in. */
export async function seatAlone(tx: Db, account: Account, former: Person, now: number): Promise<Person> {
  const { language, modelCalls, modelCallsOn } = former;
  const row = { role: account.spareRole ?? former.role, language, modelCalls, modelCallsOn, createdAt: now };
  const person = only(await tx.insert(people).values(row).returning());
  await tx.update(accounts).set({ personId: person.id, spareRole: null }).where(eq(accounts.id, account.id));
  return person;
}

const chatById = prepared((db) =>
  db
    .select()
    .from(chats)
    .where(eq(chats.id, slot("id"))),
);

/** Where what was set in `chat` arrives: there, unless it is private and the person has chosen one place for all. */
export async function deliveryChat(db: Db, { deliverHome, homeChatId }: Person, chat: Chat): Promise<Chat> {
  if (!deliverHome || homeChatId === null || chat.groupId !== null) return chat;
  const [home] = await chatById(db, { id: homeChatId });
  return home && home.platform !== chat.platform ? home : chat;
}
