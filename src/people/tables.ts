import { index, pgTable, text } from "drizzle-orm/pg-core";
import { instant } from "../store/columns.ts";
import { ofPerson } from "../store/tables.ts";

/** Unused invitations. The code itself is not kept. */
export const invites = pgTable(
  "invites",
  { codeHash: text().primaryKey(), invitedBy: ofPerson(), expiresAt: instant().notNull() },
  (table) => [index("invites_inviter").on(table.invitedBy)],
);
