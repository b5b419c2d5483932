// Long histories, written straight into the transcript.
import { eq } from "drizzle-orm";
import { accountFor, chatFor } from "../../src/chat/directory.ts";
import { messages } from "../../src/chat/tables.ts";
import { people } from "../../src/store/tables.ts";

/** The person and chat of a Telegram user, in private or in a group. */
export async function addSpeaker(db, id, { name = `User${id}`, group } = {}) {
  const account = await accountFor(db, "telegram", { id: String(id), name }, "en", 0);
  const place = { channel: String(group ?? id), thread: "", groupId: group ? String(group) : null };
  const [person] = await db.select().from(people).where(eq(people.id, account.personId));
  return { account, person, chat: await chatFor(db, account, place, 0, false) };
}

/** Each row is a speaker with `text` and `at`. Returns their ids. */
export async function addMessages(db, rows) {
  const ids = [];
  for (let from = 0; from < rows.length; from += 1000) {
    const values = rows.slice(from, from + 1000).map(({ person, chat, role = "user", text, at, zone }) => ({
      personId: person.id,
      chatId: chat.id,
      role,
      text,
      at,
      zone,
    }));
    ids.push(...(await db.insert(messages).values(values).returning({ id: messages.id })).map(({ id }) => id));
  }
  return ids;
}
