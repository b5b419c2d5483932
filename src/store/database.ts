import { type SQL, sql } from "drizzle-orm";
import { type PgColumn, type PgDatabase, type PgQueryResultHKT, PgTransaction } from "drizzle-orm/pg-core";
import type { ConstructorOptions } from "pg-boss";

/** The database, or a transaction on it. Inside a transaction use only its handle: PGlite has one connection. */
export type Db = PgDatabase<PgQueryResultHKT>;

export type Release = () => Promise<void>;

/** What differs between the embedded database and PostgreSQL. */
export interface Backend {
  db: Db;
  jobOptions: ConstructorOptions;
  migrate(migrationsFolder: string): Promise<void>;
  listen(channel: string, heard: () => void): Promise<Release>;
  /** Takes a lock that one process holds at a time, or returns nothing. `lost` is called if it ends by itself. */
  tryLock(name: string, lost: () => void): Promise<Release | undefined>;
  /** Reclaims space and refreshes statistics, where the server does not. */
  tidy(): Promise<void>;
  close(): Promise<void>;
}

const notified = new WeakMap<object, Set<string>>();

/** Wakes the listeners of `channel`, in every process, when the transaction commits. */
export async function notify(tx: Db, channel: string): Promise<void> {
  const channels = notified.get(tx) ?? new Set();
  if (channels.has(channel)) return;
  if (tx instanceof PgTransaction) notified.set(tx, channels.add(channel));
  await tx.execute(sql`select pg_notify(${channel}, '')`);
}

/** The rows of a raw query, which the two drivers return in different shapes. */
export async function rowsOf<Row>(db: Db, query: SQL): Promise<Row[]> {
  const result = (await db.execute(query)) as Row[] | { rows: Row[] };
  return Array.isArray(result) ? result : result.rows;
}

/** The row of a query that always returns one. */
export function only<Row>(rows: Row[]): Row {
  if (rows[0] === undefined) throw new Error("expected a row");
  return rows[0];
}

/** Like `inArray`, for more ids than a query may have parameters. */
export function isAmong(column: PgColumn, ids: number[]): SQL {
  return sql`${column} = any(${`{${ids.join(",")}}`}::text::bigint[])`;
}

export const idsOf = (rows: { id: number }[]): number[] => rows.map(({ id }) => id);
