import { type Client, type Collection, type Message, SnowflakeUtil } from "discord.js";
import type { Sink } from "../../src/chat/adapter.ts";
import { backoffMs, pause } from "../../src/runtime/clock.ts";
import type { Log } from "../../src/runtime/log.ts";
import { fromMessage } from "./normalize.ts";
import { isRefusal } from "./send.ts";

const PAGE = 100;
const ATTEMPTS = 4;

/**
 * Discord never replays what was sent while the bot was away, so private channels are read back from their newest
 * stored message. A live message waits for its own channel's reading, and for no other's.
 */
export class ReadBack {
  private readonly queues = new Map<string, Promise<void>>();
  private behind = new Map<string, number>();
  private marking: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly client: Client,
    private readonly sink: Sink,
    private readonly log: Log,
    private readonly stopping: AbortSignal,
  ) {}

  /** Call when a new gateway session begins, before any of its messages. */
  async catchUp(): Promise<void> {
    const marking = this.sink.privateChannels().then((channels) => {
      this.behind = new Map([...channels, ...this.behind]);
    });
    this.marking = marking.catch(() => undefined);
    await marking;
    for (const channelId of [...this.behind.keys()])
      if (!this.stopping.aborted) await this.inOrder(channelId, async () => undefined);
  }

  /** Runs `store` after everything earlier in that channel has been stored. Never rejects. */
  inOrder(channelId: string, store: () => Promise<unknown>): Promise<void> {
    const queued: Promise<void> = Promise.all([this.queues.get(channelId), this.marking])
      .then(() => this.read(channelId))
      .then(store)
      .catch((err: unknown) => this.log.error({ err }, "could not store a Discord message"))
      .then(() => void (this.queues.get(channelId) === queued && this.queues.delete(channelId)));
    this.queues.set(channelId, queued);
    return queued;
  }

  async settled(): Promise<void> {
    await Promise.all(this.queues.values());
  }

  private async read(channelId: string): Promise<void> {
    const heardAt = this.behind.get(channelId);
    if (heardAt === undefined) return;
    this.behind.delete(channelId);
    for (let attempt = 1; ; attempt++) {
      try {
        return await this.readSince(channelId, heardAt);
      } catch (err) {
        if (attempt === ATTEMPTS || isRefusal(err) || this.stopping.aborted)
          return this.log.warn({ err }, "could not read back a private channel");
        await pause(backoffMs(attempt, 5000), this.stopping);
      }
    }
  }

  private async readSince(channelId: string, heardAt: number): Promise<void> {
    const channel = await this.client.channels.fetch(channelId);
    if (!channel?.isTextBased()) return;
    let after: string | undefined = String(
      SnowflakeUtil.generate({ timestamp: heardAt + 1, increment: 0n, workerId: 0n, processId: 0n }) - 1n,
    );
    while (after) {
      const page: Collection<string, Message> = await channel.messages.fetch({ after, limit: PAGE });
      const oldestFirst = [...page.values()].sort((a, b) => Number(BigInt(a.id) - BigInt(b.id)));
      for (const incoming of oldestFirst.flatMap((message) => fromMessage(message, false) ?? []))
        await this.sink.receive(incoming);
      after = page.size === PAGE ? oldestFirst.at(-1)?.id : undefined;
    }
  }
}
