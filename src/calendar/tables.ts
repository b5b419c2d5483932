import { boolean, index, integer, jsonb, pgTable, text } from "drizzle-orm/pg-core";
import { instant, reference, rowId } from "../store/columns.ts";
import { ofPerson } from "../store/tables.ts";
import type { Repeat } from "../time/schedule.ts";

export const events = pgTable(
  "events",
  {
    id: rowId(),
    personId: ofPerson(),
    /** The id that it was given from outside, such as a `meeting_id`. */
    ref: text(),
    title: text().notNull(),
    /** Of its first occurrence. */
    start: instant().notNull(),
    end: instant().notNull(),
    /** Whose wall clock a repeat follows. */
    zone: text().notNull(),
    repeat: jsonb().$type<Repeat>(),
    /** The starts of occurrences that were cancelled or moved. */
    skipped: reference().array().notNull().default([]),
    allDay: boolean().notNull(),
    /** No end was given. */
    lengthAssumed: boolean().notNull(),
    hard: boolean().notNull(),
    priority: text().$type<"P0" | "P1" | "P2" | "P3">().notNull(),
    attendees: text().array().notNull(),
    place: text(),
    /** Only its time and priority are kept, under a neutral title. */
    isPrivate: boolean().notNull(),
    /** Each way. */
    commuteMinutes: integer().notNull(),
    commuteAssumed: boolean().notNull(),
    prepareMinutes: integer().notNull(),
    status: text().$type<"active" | "dropped">().notNull().default("active"),
    version: integer().notNull().default(1),
    touchedAt: instant().notNull(),
  },
  (table) => [index("events_person").on(table.personId, table.end)],
);

export type CalendarEvent = typeof events.$inferSelect;
