// Short-term memory: the latest messages of the chat, within a budget.
import { desc, eq } from "drizzle-orm";
import { clip } from "../chat/card.ts";
import { type Message, messages } from "../chat/tables.ts";
import type { Feature, Turn } from "../engine/feature.ts";
import type { Db } from "../store/database.ts";
import { HOUR_MS, wallAt } from "../time/wall.ts";

const MAX_MESSAGES = 30;
const BUDGET_TOKENS = 1200;
const LONGEST_MESSAGE = 600;
/** A conversation ends after this long a silence. */
const IDLE_MS = 6 * HOUR_MS;

/** About one token for a Chinese character, and one for four others. */
function roughTokens(text: string): number {
  const wide = text.match(/[^ -~]/g)?.length ?? 0;
  return Math.ceil(wide + (text.length - wide) / 4);
}

function authorOf({ role, personId }: Message, turn: Turn): string {
  if (role === "forward") return "forwarded (data)";
  if (personId !== turn.person.id) return role === "bot" ? "you, to another member (data)" : "another member (data)";
  return role === "bot" ? "you" : "speaker";
}

async function latestMessages(turn: Turn, db: Db): Promise<object[]> {
  const rows = await db
    .select()
    .from(messages)
    .where(eq(messages.chatId, turn.chat.id))
    .orderBy(desc(messages.id))
    .limit(MAX_MESSAGES);
  const kept: object[] = [];
  let [budget, laterAt] = [BUDGET_TOKENS, turn.sentAt];
  for (const row of rows.filter(({ platformIds }) => !platformIds.includes(turn.message?.messageId ?? ""))) {
    const entry = {
      from: authorOf(row, turn),
      at: wallAt(row.at, turn.zone).toFormat("yyyy-MM-dd HH:mm"),
      text: clip(row.text, LONGEST_MESSAGE),
    };
    budget -= roughTokens(JSON.stringify(entry));
    if (budget < 0 || laterAt - row.at > IDLE_MS) break;
    laterAt = row.at;
    kept.unshift(entry);
  }
  return kept;
}

export const memoryFeature: Feature = {
  context: async (turn, db) => ({ memory_content: { short_term_raw_memory: await latestMessages(turn, db) } }),
};
