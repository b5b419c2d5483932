import { and, eq, gt, gte, inArray, lt, ne, or, type SQL, sql } from "drizzle-orm";
import { clip } from "../chat/card.ts";
import { Refusal } from "../engine/refusal.ts";
import type { Db } from "../store/database.ts";
import type { Interval } from "../time/intervals.ts";
import { blocks, type StoredBlock, type StoredTodo, setbacks, todos } from "./tables.ts";

export interface TodoBlock extends StoredBlock {
  todo: StoredTodo;
}

/** The most pressing first. */
export function openTodos(db: Db, personId: number): Promise<StoredTodo[]> {
  return db
    .select()
    .from(todos)
    .where(and(eq(todos.personId, personId), eq(todos.status, "open")))
    .orderBy(todos.priority, sql`${todos.deadline} nulls last`, todos.id);
}

export function noSuch(id: string): Refusal {
  return new Refusal(
    (words) => words.planner.notFound,
    `Nothing of the speaker's has the id "${clip(id, 40)}". Leave out the id of something new.`,
  );
}

export async function ownTodo(db: Db, personId: number, id: number): Promise<StoredTodo> {
  const [todo] = await db
    .select()
    .from(todos)
    .where(and(eq(todos.personId, personId), eq(todos.id, id), ne(todos.status, "dropped")));
  if (!todo) throw noSuch(`todo_${id}`);
  return todo;
}

/** Of blocks: confirmed, unmarked and not yet over. */
export const isComing = (now: number): SQL | undefined => and(eq(blocks.status, "planned"), gt(blocks.end, now));

/** In time order, without those that a later plan replaced. */
export async function blocksWhere(db: Db, personId: number, where: SQL | undefined): Promise<TodoBlock[]> {
  const rows = await db
    .select({ block: blocks, todo: todos })
    .from(blocks)
    .innerJoin(todos, eq(todos.id, blocks.todoId))
    .where(and(eq(blocks.personId, personId), ne(blocks.status, "dropped"), where))
    .orderBy(blocks.start, blocks.id);
  return rows.map(({ block, todo }) => ({ ...block, todo }));
}

export function blocksIn(db: Db, personId: number, { start, end }: Interval): Promise<TodoBlock[]> {
  return blocksWhere(db, personId, and(gt(blocks.end, start), lt(blocks.start, end)));
}

export function setbacksIn(
  db: Db,
  personId: number,
  { start, end }: Interval,
): Promise<(typeof setbacks.$inferSelect)[]> {
  return db
    .select()
    .from(setbacks)
    .where(
      and(
        eq(setbacks.personId, personId),
        ne(setbacks.status, "dropped"),
        gte(setbacks.at, start),
        lt(setbacks.at, end),
      ),
    )
    .orderBy(setbacks.id);
}

/** The confirmed blocks that a new plan may still move: those to come, and those that a delay has put back. */
export async function movableBlocks(db: Db, personId: number, now: number, today: Interval): Promise<TodoBlock[]> {
  const restarted = (await setbacksIn(db, personId, today)).flatMap((one) => (one.holdUntil ? one.restarted : []));
  return blocksWhere(
    db,
    personId,
    and(eq(blocks.status, "planned"), or(gt(blocks.start, now), inArray(blocks.id, restarted))),
  );
}
