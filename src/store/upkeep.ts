import type { Clock } from "../runtime/clock.ts";
import type { Log } from "../runtime/log.ts";
import type { Db, Release } from "./database.ts";
import type { Store } from "./store.ts";

/** Deletes rows that have served their purpose. */
export type Prune = (db: Db, now: number) => Promise<void>;

const QUEUE = "upkeep";

/** Schedules the hourly job that prunes and tidies. One process of several runs it. */
export async function startUpkeep(store: Store, prunes: Prune[], clock: Clock, log: Log): Promise<Release> {
  await store.jobs.createQueue(QUEUE, { policy: "exclusive", retryLimit: 2, retryDelay: 60 });
  await store.jobs.schedule(QUEUE, "17 * * * *");
  await store.jobs.work(QUEUE, { pollingIntervalSeconds: 60 }, async () => {
    try {
      for (const prune of prunes) await prune(store.db, clock.now());
      await store.tidy();
    } catch (err) {
      log.error({ err }, "upkeep failed");
      // pg-boss stores what is thrown, and a query's error holds its parameters.
      throw new Error("upkeep failed");
    }
  });
  return () => store.jobs.offWork(QUEUE);
}
