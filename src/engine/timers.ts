import type { Clock } from "../runtime/clock.ts";
import type { Log } from "../runtime/log.ts";
import { LONGEST_SLEEP_MS, startLoop } from "../runtime/loop.ts";
import type { Monitor } from "../runtime/monitor.ts";
import { type Db, isOutage, notify, type Release } from "../store/database.ts";
import type { Store } from "../store/store.ts";
import type { Timer } from "./feature.ts";

const CHANNEL = "timers";
/** When rows are due and a timer can claim none, another transaction holds them and will be done shortly. */
export const CLAIM_RETRY_MS = 50;

/** Call in any transaction that may have brought a timer forward. One that is far off is found without waking. */
export async function wakeTimers(tx: Db, dueInMs = 0): Promise<void> {
  if (dueInMs < 2 * LONGEST_SLEEP_MS) await notify(tx, CHANNEL);
}

/** A loop for each feature's rows, so that a slow or failing one delays no other. Every process runs them. */
export async function startTimers(
  timers: Timer[],
  { store, clock, log, monitor }: { store: Store; clock: Clock; log: Log; monitor: Monitor },
): Promise<Release> {
  const loops = timers.map((timer, index) => {
    monitor.timerRan(index);
    return startLoop("timers", clock, log, async () => {
      const next = await timer.fire(store.db, clock.now()).catch((error: unknown) => {
        monitor.failed(isOutage(error) ? "storage" : "timer");
        throw error;
      });
      monitor.timerRan(index);
      return next;
    });
  });
  function wake(): void {
    for (const loop of loops) loop.wake();
  }
  const unlisten = await store.listen(CHANNEL, wake);
  wake();
  return async () => {
    await Promise.all(loops.map((loop) => loop.stop()));
    await unlisten().catch((err: unknown) => log.warn({ err }, "could not stop listening"));
  };
}
