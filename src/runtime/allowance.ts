const MINUTE_MS = 60_000;

interface Taken {
  times: Map<string, number>;
  /** On the steady clock, since the times are their owner's word. */
  usedAt: number;
}

/** So many things a minute for each owner, in this process. */
export class Allowance {
  private readonly owners = new Map<string, Taken>();

  constructor(readonly perMinute: number) {}

  /** Counts a thing done `at`, once however often its `key` comes. Past the limit it gives when the next is allowed. */
  take(owner: string, key: string, at: number): number | undefined {
    const times = this.owners.get(owner)?.times ?? new Map<string, number>();
    const usedAt = performance.now();
    // Re-inserted, so that the map stays in order of last use.
    this.owners.delete(owner);
    this.owners.set(owner, { times, usedAt });
    for (const [idle, taken] of this.owners) {
      if (usedAt - taken.usedAt < 2 * MINUTE_MS) break;
      this.owners.delete(idle);
    }
    for (const [old, time] of times) if (at - time >= MINUTE_MS) times.delete(old);
    // Those of much later are from before the clock was set back.
    const recent = [...times.values()].filter((time) => time - at < MINUTE_MS);
    if (recent.length >= this.perMinute && !times.has(key)) return Math.min(...recent) + MINUTE_MS;
    times.set(key, at);
    return undefined;
  }
}
