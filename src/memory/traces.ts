// Finds everything in an audience's memory that holds a thing to be forgotten.
import { setImmediate } from "node:timers/promises";
import { and, eq, gt } from "drizzle-orm";
import { z } from "zod";
import { type Message, messages } from "../chat/tables.ts";
import type { Turn } from "../engine/feature.ts";
import type { Db } from "../store/database.ts";
import { Audience } from "./audience.ts";
import { idOf } from "./ids.ts";
import { type Fact, facts } from "./tables.ts";
import { coverage, plain, queryTerms, shareIn } from "./terms.ts";

/** Stored in Confirm buttons. */
export const targetSchema = z.object({
  /** Whatever has all the words of one of these. */
  topics: z.array(z.string().trim().min(1).max(200)).max(10).default([]),
  ids: z.array(z.string().max(40)).max(50).default([]),
});
export type Target = z.infer<typeof targetSchema>;

export interface Traces {
  audience: Audience;
  facts: Fact[];
  messages: Message[];
  holds(text: string): boolean;
}

const PAGE = 500;
/** A text with this much of a fact's words is taken to say the same. */
const RESTATES = 0.75;

function matcher(topic: string): (text: string) => boolean {
  const { key } = queryTerms(topic);
  const phrase = plain(topic);
  // "10岁" must not be found in "10点…5岁", nor "10" in "2010".
  if (/^\d+\p{Script=Han}+$/u.test(phrase))
    return (text) =>
      plain(text)
        .split(phrase)
        .slice(0, -1)
        .some((before) => !/\d$/.test(before));
  return (text) => key.length > 0 && coverage(key, text) === 1;
}

/** A fact is also held by whatever gives most of its words, or gives the figures that it adds to the topic. */
function restating({ content }: Fact, topics: string[]): (text: string) => boolean {
  const { key } = queryTerms(content);
  const asked = queryTerms(topics.join(" ")).key;
  const value = key.filter((term) => !asked.includes(term));
  const codes = value.filter((term) => /^\d{4}/.test(term) && !/^(19|20)\d\d$/.test(term));
  const isTelling = value.length > 2 && value.some((term) => /\d/.test(term));
  return (text) => {
    if (key.length === 0) return plain(text) === plain(content);
    const share = shareIn(text);
    return share(key) >= RESTATES || share(codes) > 0 || (isTelling && share(value) === 1);
  };
}

/** In a group, a member forgets only what they said and were told, unless they are its admin. */
export async function tracesOf(db: Db, turn: Turn, { topics, ids }: Target): Promise<Traces> {
  const audience = await Audience.of(db, turn);
  const own = (table: typeof facts | typeof messages): ReturnType<typeof and> =>
    and(audience.sees(table), audience.isGroup && !turn.isAdmin ? eq(table.personId, turn.person.id) : undefined);
  const ofTopics = topics.map(matcher);
  const allFacts = await db.select().from(facts).where(own(facts)).orderBy(facts.id);
  const isNamed = (fact: Fact): boolean =>
    ids.includes(idOf("fact", fact.id)) || ofTopics.some((has) => has(fact.content));
  const tests = [...ofTopics, ...allFacts.filter(isNamed).map((fact) => restating(fact, topics))];
  const holds = (text: string): boolean => tests.some((has) => has(text));
  // A fact that is only alike, and still true, was not asked for.
  const doomed = allFacts.filter((fact) => isNamed(fact) || (fact.removedAt !== null && holds(fact.content)));

  const found: Message[] = [];
  /** For each chat, who said the last thing found there: the bot's answer to it goes too. */
  const answering = new Map<number, number>();
  for (let after = 0, page: Message[] | undefined; page?.length !== 0; after = page.at(-1)?.id ?? after) {
    page = await db
      .select()
      .from(messages)
      .where(and(own(messages), gt(messages.id, after)))
      .orderBy(messages.id)
      .limit(PAGE);
    for (const message of page) {
      const isAnswer = message.role === "bot" && answering.get(message.chatId) === message.personId;
      const isSource = doomed.some(({ sourceId }) => sourceId === message.id);
      const isFound =
        (isAnswer && !message.routine) || isSource || ids.includes(idOf("message", message.id)) || holds(message.text);
      if (isFound) found.push(message);
      if (isFound && message.role !== "bot") answering.set(message.chatId, message.personId);
      else if (message.role !== "bot") answering.delete(message.chatId);
    }
    await setImmediate();
  }
  return { audience, facts: doomed, messages: found, holds };
}
