import { eq } from "drizzle-orm";
import { isBusy, occurrencesIn } from "../calendar/occurrences.ts";
import type { Probes } from "../tasks/config.ts";
import { fold } from "../time/fold.ts";
import type { Config } from "./config.ts";
import { readId } from "./ids.ts";
import { rainsAt } from "./outlook.ts";
import { todos } from "./tables.ts";

/** What the planner can tell a task's conditions. */
export function plannerProbes(config: Config): Probes {
  return {
    async busyUntil(db, personId, at) {
      const current = (await occurrencesIn(db, personId, { start: at, end: at + 1 }, config.holidays)).filter(isBusy);
      return current.length === 0 ? undefined : Math.max(...current.map(({ end }) => end));
    },
    async isTodoOpen(db, personId, named) {
      const own = await db.select().from(todos).where(eq(todos.personId, personId));
      if (named === undefined) return own.some(({ status }) => status === "open");
      const wanted = readId("todo", named) ?? Number(named);
      const byId = own.filter(({ id }) => id === wanted);
      const meant = byId.length > 0 ? byId : own.filter(({ title }) => fold(title).includes(fold(named)));
      return meant.length === 0 ? undefined : meant.some(({ status }) => status === "open");
    },
    rains: (db, asked) => rainsAt(db, config, asked),
  };
}
