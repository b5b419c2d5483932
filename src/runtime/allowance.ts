const MINUTE_MS = 60_000;

/** So many things a minute for each owner, in this process. */
export class Allowance {
  private readonly taken = new Map<string, Map<string, number>>();

  constructor(readonly perMinute: number) {}

  /** Counts a thing done `at`, once however often its `key` comes. Past the limit it gives when the next is allowed. */
  take(owner: string, key: string, at: number): number | undefined {
    const recent = this.taken.get(owner) ?? new Map<string, number>();
    for (const [old, time] of recent) if (Math.abs(at - time) >= MINUTE_MS) recent.delete(old);
    if (recent.size >= this.perMinute && !recent.has(key)) return Math.min(...recent.values()) + MINUTE_MS;
    // Re-inserted, so that the map stays in order of last use.
    this.taken.delete(owner);
    this.taken.set(owner, recent.set(key, at));
    for (const [idle, times] of this.taken) {
      if ([...times.values()].some((time) => Math.abs(at - time) < MINUTE_MS)) break;
      this.taken.delete(idle);
    }
    return undefined;
  }
}
