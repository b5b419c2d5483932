// Finds older messages: the index gives a shortlist, which is then ranked with its neighbours.
import { and, desc, gte, lt, not, type SQL, sql } from "drizzle-orm";
import { type Message, messages } from "../chat/tables.ts";
import { type Db, isAmong, only, rowsOf } from "../store/database.ts";
import { periodsIn } from "../time/periods.ts";
import { instantOf, wallAt } from "../time/wall.ts";
import type { Audience } from "./audience.ts";
import { indexMessages } from "./indexing.ts";
import { readQuery } from "./query.ts";
import { type Hit, NEIGHBOURS, rank, type Weights, weigh } from "./ranking.ts";
import { postings } from "./tables.ts";

/** Of a word in more messages than this, only the newest are looked at. */
const COMMONEST = 5000;
const SHORTLIST = 40;

export interface Search {
  text: string;
  now: number;
  zone: string;
  limit: number;
  /** Messages that the reader has already. */
  except?: number[];
}

type Range = [number, number];

const listOf = (values: readonly (string | number)[]): SQL =>
  sql`jsonb_array_elements_text(${JSON.stringify(values)}::text::jsonb)`;
const idsIn = (joined: string | null): number[] => joined?.split(",").map(Number) ?? [];

/** For each term, the messages that hold it among a range of ids. */
async function holders(
  db: Db,
  audience: Audience,
  terms: string[],
  [first, last]: Range,
): Promise<Map<string, number[]>> {
  const rows = await rowsOf<{ term: string; ids: string | null }>(
    db,
    sql`select wanted.term, (
          select string_agg(message_id::text, ',') from (
            select message_id from ${postings}
            where (chat_id, term, message_id) >= (chat.id::bigint, wanted.term, ${first}::bigint)
              and (chat_id, term, message_id) <= (chat.id::bigint, wanted.term, ${last}::bigint)
              and chat_id = chat.id::bigint and term = wanted.term
            order by message_id desc limit ${COMMONEST}) newest) as ids
        from ${listOf(terms)} as wanted(term), ${listOf(audience.chatIds)} as chat(id)`,
  );
  const found = new Map<string, number[]>();
  for (const { term, ids } of rows) found.set(term, (found.get(term) ?? []).concat(idsIn(ids)));
  return found;
}

function shortlist(holding: Map<string, number[]>, weights: Weights, except: number[]): number[] {
  const scores = new Map<number, number>();
  for (const [term, ids] of holding) {
    const weight = weights.get(term) ?? 0;
    for (const id of ids) scores.set(id, (scores.get(id) ?? 0) + weight);
  }
  for (const id of except) scores.delete(id);
  const least = Float64Array.from(scores.values()).sort().at(-SHORTLIST) ?? 0;
  return [...scores]
    .filter(([, score]) => score >= least)
    .sort((a, b) => b[1] - a[1] || b[0] - a[0])
    .slice(0, SHORTLIST)
    .map(([id]) => id);
}

/** For each id, the run of messages around it in its chat. */
async function surroundings(db: Db, audience: Audience, ids: number[]): Promise<Message[][]> {
  // The chat is tested after the limit. Tested within, it makes the scan start at the chat's end, not at the message.
  const side = (compare: SQL, order: SQL): SQL => sql`array(
    select near.id from (
      select chat_id, id from ${messages} other
      where (other.chat_id, other.id) ${compare} (messages.chat_id, messages.id)
      order by chat_id ${order}, id ${order} limit ${NEIGHBOURS}) near
    where near.chat_id = messages.chat_id)`;
  const around = sql<string>`array_to_string(${side(sql`<`, sql`desc`)} || messages.id || ${side(sql`>`, sql`asc`)}, ',')`;
  const found = await db.select({ around }).from(messages).where(and(audience.sees(messages), isAmong(messages.id, ids)));
  const runs = found.map((run) => idsIn(run.around).sort((a, b) => a - b));
  const rows = await db
    .select()
    .from(messages)
    .where(and(audience.sees(messages), isAmong(messages.id, runs.flat())));
  const byId = new Map(rows.filter(({ routine }) => !routine).map((row) => [row.id, row]));
  return runs.map((run) => run.flatMap((id) => byId.get(id) ?? []));
}

/** It was said in the period, or speaks of it. */
function concerns({ at, text, zone }: Message, [from, to]: Range, readerZone: string): boolean {
  const where = zone ?? readerZone;
  if (at >= from && at < to) return true;
  return periodsIn(text, wallAt(at, where)).some(
    (period) => instantOf(period.from, where) < to && instantOf(period.to, where) > from,
  );
}

const saidIn = (audience: Audience, [from, to]: Range): SQL | undefined =>
  and(audience.sees(messages), not(messages.routine), gte(messages.at, from), lt(messages.at, to));

async function idsOf(db: Db, audience: Audience, period: Range): Promise<Range> {
  // With the bare column, the planner would walk every chat's messages in order of id to find the first that fits.
  const id = sql`${messages.id} + 0`;
  const { first, last } = only(
    await db
      .select({
        first: sql`coalesce(min(${id}), 0)`.mapWith(Number),
        last: sql`coalesce(max(${id}), 0)`.mapWith(Number),
      })
      .from(messages)
      .where(saidIn(audience, period)),
  );
  return [first, last];
}

/** Counted only as far as it tells a common word from a rare one. */
function sizeOf(db: Db, audience: Audience): Promise<number> {
  const searched = and(audience.sees(messages), not(messages.routine));
  return db.$count(
    db
      .select({ at: messages.at })
      .from(messages)
      .where(searched)
      .limit(3 * COMMONEST)
      .as("some"),
  );
}

async function latestIn(db: Db, audience: Audience, period: Range, count: number): Promise<Hit[]> {
  const rows = await db
    .select()
    .from(messages)
    .where(saidIn(audience, period))
    .orderBy(desc(messages.at), desc(messages.id))
    .limit(count);
  return rows.map((message) => ({ message, isDirect: true }));
}

/** The best first. A time in the query narrows it, unless that would leave nothing. */
export async function searchMessages(db: Db, audience: Audience, search: Search): Promise<Hit[]> {
  const { except = [], limit, zone } = search;
  const isNew = ({ message }: Hit): boolean => !except.includes(message.id);
  const { period, terms, speakers } = await readQuery(db, audience, search);
  if (terms.key.length === 0)
    return period ? (await latestIn(db, audience, period, limit + except.length)).filter(isNew).slice(0, limit) : [];
  await indexMessages(db, audience);
  const holding = await holders(db, audience, terms.key, [0, Number.MAX_SAFE_INTEGER]);
  const weights = weigh(terms, (term) => holding.get(term)?.length ?? 0, await sizeOf(db, audience));
  const ids = shortlist(holding, weights, except);
  if (period)
    ids.push(...shortlist(await holders(db, audience, terms.key, await idsOf(db, audience, period)), weights, except));
  if (ids.length === 0) return [];
  const hits = rank(await surroundings(db, audience, ids), terms.key, weights, speakers).filter(isNew);
  const narrowed = period ? hits.filter(({ message }) => concerns(message, period, zone)) : hits;
  return (narrowed.some(({ isDirect }) => isDirect) ? narrowed : hits).slice(0, limit);
}
