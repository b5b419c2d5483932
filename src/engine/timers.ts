import type { Clock } from "../runtime/clock.ts";
import type { Log } from "../runtime/log.ts";
import { startLoop } from "../runtime/loop.ts";
import { type Db, notify, type Release } from "../store/database.ts";
import type { Store } from "../store/store.ts";
import type { Timer } from "./feature.ts";

const CHANNEL = "timers";

/** Call in any transaction that may have brought a timer forward. */
export function wakeTimers(tx: Db): Promise<void> {
  return notify(tx, CHANNEL);
}

/** The one loop that sleeps until the earliest row of any feature falls due. Every process runs it. */
export async function startTimers(store: Store, timers: Timer[], clock: Clock, log: Log): Promise<Release> {
  const loop = startLoop("timers", clock, log, async () => {
    let earliest = Number.POSITIVE_INFINITY;
    for (const timer of timers) earliest = Math.min(earliest, await timer.fire(store.db, clock.now()));
    return earliest;
  });
  const unlisten = await store.listen(CHANNEL, loop.wake);
  loop.wake();
  return async () => {
    await loop.stop();
    await unlisten();
  };
}
