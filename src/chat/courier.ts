import { backoffMs, steadyClock } from "../runtime/clock.ts";
import { startLoop } from "../runtime/loop.ts";
import type { Chat } from "../store/tables.ts";
import { SendError } from "./adapter.ts";
import { type DeliveryParts, deliver } from "./delivery.ts";
import { waitingCards } from "./outbox.ts";
import { RateLimiter } from "./rates.ts";
import type { Outgoing } from "./tables.ts";

export interface Courier {
  wake(): void;
  /** Resolves when nothing is in flight and nothing more can be sent now. */
  flush(): Promise<void>;
  /** Waits for the sends in flight. */
  stop(): Promise<void>;
}

const MAX_IN_FLIGHT = 32;
const LONGEST_BACKOFF_MS = 30_000;

/** Empties one platform's outbox: by priority, one send at a time for each chat, within the platform's rates. */
export function startCourier(parts: DeliveryParts, rateMultiplier: number): Courier {
  const { db, adapter, log } = parts;
  const limiter = new RateLimiter(adapter.rates.map((rate) => ({ ...rate, count: rate.count * rateMultiplier })));
  const inFlight = new Map<number, Promise<void>>();
  /** The whole chat waits, not the row, so that its messages stay in order. */
  const restingUntil = new Map<number, number>();
  const failures = new Map<number, number>();
  const flushing: (() => void)[] = [];

  async function attempt(row: Outgoing, chat: Chat): Promise<void> {
    try {
      await deliver(parts, row, chat);
      failures.delete(chat.id);
    } catch (err) {
      const count = (failures.get(chat.id) ?? 0) + 1;
      const asked = err instanceof SendError && err.failure.kind === "retry" ? err.failure.afterMs : undefined;
      const waitMs = asked ?? backoffMs(count, LONGEST_BACKOFF_MS);
      failures.set(chat.id, count);
      restingUntil.set(chat.id, steadyClock.now() + waitMs);
      log.warn({ err, outboxId: row.id, waitMs }, "send failed; trying again");
    }
  }

  function launch(row: Outgoing, chat: Chat): void {
    const now = steadyClock.now();
    const freeAt = limiter.freeAt(chat);
    if (freeAt > now) {
      restingUntil.set(chat.id, freeAt);
      return;
    }
    limiter.record(chat, now);
    const sending = attempt(row, chat).finally(() => {
      inFlight.delete(chat.id);
      loop.wake();
    });
    inFlight.set(chat.id, sending);
  }

  const hasRoom = (): boolean => inFlight.size < MAX_IN_FLIGHT && limiter.freeAt() <= steadyClock.now();

  const loop = startLoop(`${adapter.platform} courier`, steadyClock, log, async () => {
    if (!hasRoom()) return inFlight.size < MAX_IN_FLIGHT ? limiter.freeAt() : Number.POSITIVE_INFINITY;
    for (const [chatId, until] of restingUntil) if (until <= steadyClock.now()) restingUntil.delete(chatId);
    // A flush counts only if nothing was in flight when the query began, and it was asked for before that.
    const flushable = inFlight.size === 0 ? flushing.length : 0;
    const waiting = await waitingCards(db, adapter.platform, [...inFlight.keys(), ...restingUntil.keys()]);
    for (const { row, chat } of waiting) {
      if (hasRoom() && !inFlight.has(chat.id) && !restingUntil.has(chat.id)) launch(row, chat);
    }
    if (waiting.length > 0) return 0;
    for (const done of flushing.splice(0, flushable)) done();
    return Math.min(...restingUntil.values());
  });

  return {
    wake: loop.wake,
    flush: () =>
      new Promise((done) => {
        flushing.push(done);
        loop.wake();
      }),
    async stop() {
      await loop.stop();
      await Promise.all(inFlight.values());
      for (const done of flushing.splice(0)) done();
    },
  };
}
