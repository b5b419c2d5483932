import type { Place, Rate } from "./adapter.ts";

/** Sliding windows over a platform's rates. Times are on any steady clock. */
export class RateLimiter {
  private readonly sent = new Map<string, number[]>();
  private readonly longestMs: number;

  constructor(private readonly rates: Rate[]) {
    this.longestMs = Math.max(0, ...rates.map((rate) => rate.ms));
  }

  /** When the next message may go to `place`, or, without one, anywhere. */
  freeAt(place?: Place): number {
    const times = this.windows(place).map(([key, rate]) => (this.sent.get(key)?.at(-rate.count) ?? -rate.ms) + rate.ms);
    return Math.max(0, ...times);
  }

  record(place: Place, now: number): void {
    for (const [key, rate] of this.windows(place)) {
      const times = (this.sent.get(key) ?? []).filter((time) => time > now - rate.ms);
      // Re-inserted, so that the map stays in order of last use.
      this.sent.delete(key);
      this.sent.set(key, [...times, now]);
    }
    for (const [key, times] of this.sent) {
      if ((times.at(-1) ?? 0) > now - this.longestMs) break;
      this.sent.delete(key);
    }
  }

  private windows(place?: Place): [string, Rate][] {
    return this.rates.flatMap((rate, index): [string, Rate][] => {
      if (rate.per === "platform") return [[`${index}`, rate]];
      return place && (rate.per === "channel" || place.groupId) ? [[`${index}:${place.channel}`, rate]] : [];
    });
  }
}
