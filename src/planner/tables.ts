import { sql } from "drizzle-orm";
import { boolean, doublePrecision, index, integer, jsonb, pgTable, primaryKey, text } from "drizzle-orm/pg-core";
import { instant, reference, rowId } from "../store/columns.ts";
import { chats, ofChat, ofPerson } from "../store/tables.ts";
import type { Interval } from "../time/intervals.ts";
import type { Proposal } from "./drafts/request.ts";
import type { Wishes } from "./slots/wishes.ts";
import type { Kind, Priority, Profile } from "./solver/problem.ts";

export type State = "INIT" | "CLARIFY" | "PLAN" | "EXECUTE" | "REVIEW";

export interface Brief {
  /** After local midnight. */
  minute: number;
  /** 1 is Monday. */
  days: number[];
  since: number;
}

/** For the rows that an Undo can put back. */
const revised = () => ({ version: integer().notNull().default(1), touchedAt: instant().notNull() });

/** One person's planner: its state, its profile and its timer. */
export const desks = pgTable(
  "desks",
  {
    id: rowId(),
    personId: ofPerson().unique("desks_person"),
    /** The private chat that they last planned in, where nudges and reviews go. */
    chatId: reference().references(() => chats.id, { onDelete: "set null" }),
    state: text().$type<State>().notNull().default("INIT"),
    profile: jsonb().$type<Profile>().notNull(),
    /** By a word of an attendee or a title: in a conflict, the lighter meeting moves. */
    meetingWeights: jsonb().$type<Record<string, number>>().notNull().default({}),
    /** Work done before this teaches the deviation rate nothing. */
    learnSince: instant().notNull(),
    reviews: boolean().notNull().default(true),
    brief: jsonb().$type<Brief>(),
    /** The period that the planner has asked about, in `CLARIFY`. */
    asked: jsonb().$type<Interval>(),
    /** Times to keep free, for as long as the conversation that began after this message lasts. */
    constraints: jsonb().$type<{ avoid: Interval[]; conversation: number }>(),
    /** Until when the circuit breaker holds back nudges for P2 and P3. */
    pausedUntil: instant(),
    /** When the timer next looks at it. Every change sets it to now. */
    wakeAt: instant(),
    ...revised(),
  },
  (table) => [index("desks_wake").on(table.wakeAt).where(sql`${table.wakeAt} is not null`)],
);

export const todos = pgTable(
  "todos",
  {
    id: rowId(),
    personId: ofPerson(),
    title: text().notNull(),
    /** The plain estimate. */
    minutes: integer().notNull(),
    priority: text().$type<Priority>().notNull(),
    kind: text().$type<Kind>().notNull(),
    deadline: instant(),
    /** A pinned start. */
    at: instant(),
    notBefore: instant(),
    /** The step before. */
    afterId: reference(),
    goal: text(),
    status: text().$type<"open" | "done" | "dropped">().notNull().default("open"),
    ...revised(),
  },
  (table) => [index("todos_person").on(table.personId, table.status)],
);

/** A stretch of a confirmed plan. */
export const blocks = pgTable(
  "blocks",
  {
    id: rowId(),
    personId: ofPerson(),
    todoId: reference()
      .notNull()
      .references(() => todos.id, { onDelete: "cascade" }),
    start: instant().notNull(),
    /** Moves with +15. */
    end: instant().notNull(),
    plannedMinutes: integer().notNull(),
    /** Its share of the todo's plain estimate. */
    estimate: doublePrecision().notNull(),
    /** Null when the moment of Done does not tell. */
    actualMinutes: integer(),
    /** The period that it was planned in, and is planned again in. */
    period: jsonb().$type<Interval>().notNull(),
    status: text().$type<"planned" | "done" | "skipped" | "dropped">().notNull().default("planned"),
    ...revised(),
  },
  (table) => [index("blocks_person").on(table.personId, table.end), index("blocks_todo").on(table.todoId)],
);

/** A plan that waits for Confirm. Nothing in it is stored anywhere else. */
export const drafts = pgTable(
  "drafts",
  { id: rowId(), personId: ofPerson(), proposal: jsonb().$type<Proposal>().notNull(), madeAt: instant().notNull() },
  (table) => [index("drafts_person").on(table.personId)],
);

/** Time that a day has lost. */
export const setbacks = pgTable(
  "setbacks",
  {
    id: rowId(),
    personId: ofPerson(),
    at: instant().notNull(),
    cause: text().$type<"meeting" | "delay" | "overrun">().notNull(),
    minutes: integer().notNull(),
    /** No block can start before this. */
    holdUntil: instant(),
    /** Blocks that had begun by the clock, and are to be planned again. */
    restarted: reference().array().notNull().default([]),
    /** A settled one has been answered by Confirm or Discard, and counts only in reviews. */
    status: text().$type<"open" | "settled" | "dropped">().notNull().default("open"),
    ...revised(),
  },
  (table) => [index("setbacks_person").on(table.personId, table.at)],
);

/** What has been announced, so that it is announced once. */
export const notices = pgTable(
  "notices",
  { personId: ofPerson(), key: text().notNull(), at: instant().notNull() },
  (table) => [primaryKey({ columns: [table.personId, table.key] })],
);

/** A group's search for a common time. */
export const polls = pgTable("polls", {
  id: rowId(),
  chatId: ofChat(),
  personId: ofPerson(),
  minutes: integer().notNull(),
  period: jsonb().$type<Interval>().notNull(),
  /** The asker's, in which times are shown. */
  zone: text().notNull(),
  madeAt: instant().notNull(),
});

export const pollMembers = pgTable(
  "poll_members",
  {
    id: rowId(),
    pollId: reference()
      .notNull()
      .references(() => polls.id, { onDelete: "cascade" }),
    personId: ofPerson(),
    name: text().notNull(),
    wishes: jsonb().$type<Omit<Wishes, "unread">[]>().notNull().default([]),
  },
  (table) => [index("poll_members_poll").on(table.pollId)],
);

export type Desk = typeof desks.$inferSelect;
export type StoredTodo = typeof todos.$inferSelect;
export type StoredBlock = typeof blocks.$inferSelect;
export type Draft = typeof drafts.$inferSelect;
export type Poll = typeof polls.$inferSelect;
