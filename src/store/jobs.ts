import { sql } from "drizzle-orm";
import { fromDrizzle } from "pg-boss";
import type { Log } from "../runtime/log.ts";
import { type Db, notify, type Release } from "./database.ts";
import type { Store } from "./store.ts";

/** Background work on a row. A job holds only the row's id, so that erasing the row leaves nothing in the queue. */
export interface JobQueue {
  /** Queues it when `tx` commits, unless a job for the same row is waiting already. */
  send(tx: Db, id: number): Promise<void>;
  /** `work` throws to be tried again later, and must stop when the signal aborts. */
  start(work: (id: number, signal: AbortSignal) => Promise<void>): Promise<Release>;
}

export function jobQueue(store: Store, name: string, log: Log): JobQueue {
  const channel = `jobs_${name}`;
  return {
    async send(tx, id) {
      await store.jobs.send(name, { id }, { singletonKey: String(id), db: fromDrizzle(tx as never, sql) });
      await notify(tx, channel);
    },
    async start(work) {
      const stopping = new AbortController();
      await store.jobs.createQueue(name, { policy: "short", retryLimit: 6, retryDelay: 60, retryBackoff: true });
      // Polling is most of what an idle bot costs, so it serves only retries; a new job wakes the worker.
      const worker = await store.jobs.work<{ id: number }>(name, { pollingIntervalSeconds: 60 }, async (jobs) => {
        try {
          for (const { data } of jobs) await work(data.id, stopping.signal);
        } catch (err) {
          if (!stopping.signal.aborted) log.warn({ err, job: name }, "a job failed and will be tried again");
          // pg-boss stores what is thrown, and a query's error holds its parameters.
          throw new Error("the job failed");
        } finally {
          store.jobs.notifyWorker(worker);
        }
      });
      const unlisten = await store.listen(channel, () => store.jobs.notifyWorker(worker));
      return async () => {
        stopping.abort();
        await unlisten();
        await store.jobs.offWork(name);
      };
    },
  };
}
