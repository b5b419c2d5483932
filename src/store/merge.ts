import { getTableName, sql } from "drizzle-orm";
import type { PgTable } from "drizzle-orm/pg-core";
import { type Db, rowsOf } from "./database.ts";

/** Points everything that refers to one row at another. The catalog says what refers to it. */
export async function repoint(
  tx: Db,
  table: PgTable,
  fromId: number,
  intoId: number,
  except: PgTable[] = [],
): Promise<void> {
  const references = await rowsOf<{ table: string; column: string }>(
    tx,
    sql`select c.relname as "table", a.attname as "column"
        from pg_constraint k
        join pg_class c on c.oid = k.conrelid
        join pg_attribute a on a.attrelid = k.conrelid and a.attnum = k.conkey[1]
        where k.contype = 'f' and k.confrelid = to_regclass(${getTableName(table)})`,
  );
  for (const reference of references.filter((one) => !except.map(getTableName).includes(one.table))) {
    const column = sql.identifier(reference.column);
    await tx.execute(
      sql`update ${sql.identifier(reference.table)} set ${column} = ${intoId} where ${column} = ${fromId}`,
    );
  }
}

export async function mergeRow(tx: Db, table: PgTable, fromId: number, intoId: number): Promise<void> {
  await repoint(tx, table, fromId, intoId);
  await tx.execute(sql`delete from ${table} where id = ${fromId}`);
}
