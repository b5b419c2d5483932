// What a second process adds to timers and to jobs.
import { setTimeout as sleep } from "node:timers/promises";
import { systemClock } from "../../src/runtime/clock.ts";
import { scratchDatabase } from "../../test/support/database.ts";
import { startTelegram } from "../../test/support/fake-telegram.ts";
import { launch, postgresUrl, ready, stop } from "../product.ts";
import { countOf, open, query, secondAfter, seedPeople, seedReminders } from "./seeding.ts";

const PEOPLE = 2000;
const LOADS = {
  timers_per_s: { name: "plain", count: 20_000 },
  // A condition is checked by a job.
  jobs_per_s: {
    name: "checked",
    count: 1000,
    details: { conditions: [{ type: "between", from: "00:00", to: "23:59" }] },
  },
};

async function measure(count: number): Promise<object> {
  const [database, telegram] = [await scratchDatabase(postgresUrl), await startTelegram(systemClock)];
  const store = await open(database);
  await seedPeople(store.db, PEOPLE);
  const products = Array.from({ length: count }, () => launch(database, telegram.env));
  const figures: Record<string, number> = {};
  try {
    await Promise.all(products.map((product) => ready(product)));
    let expected = 0;
    for (const [figure, load] of Object.entries(LOADS)) {
      const dueAt = secondAfter(4000);
      await seedReminders(store.db, { ...load, people: PEOPLE, firstAt: dueAt, spacingMs: 0 });
      await query(store.db, "analyze people, accounts, chats, tasks");
      await query(store.db, "notify timers");
      expected += load.count;
      while ((await countOf(store.db, "runs where status <> 'held'")) < expected) await sleep(200);
      figures[figure] = Math.round((1000 * load.count) / (Date.now() - dueAt));
    }
    return figures;
  } finally {
    await stop(...products);
    await store.close();
    await Promise.all([telegram.close(), database.drop()]);
  }
}

export async function processes(): Promise<object> {
  return postgresUrl ? { one: await measure(1), two: await measure(2) } : {};
}
