// Ten thousand reminders fall due in one second, and leave through a server that enforces its platform's rates.
import { setTimeout as sleep } from "node:timers/promises";
import { systemClock } from "../../src/runtime/clock.ts";
import { scratchDatabase } from "../../test/support/database.ts";
import { startDiscord } from "../../test/support/fake-discord.ts";
import { startTelegram } from "../../test/support/fake-telegram.ts";
import { until } from "../../test/support/http.ts";
import { launch, postgresUrl, ready, stop } from "../product.ts";
import { rounded } from "../stats.ts";
import { countOf, numberIn, open, query, secondAfter, seedPeople, seedReminders } from "./seeding.ts";

const DUE = 10_000;
/** One in ten is urgent. */
const PRIORITY = "case when n % 10 = 9 then 0 else 1 + n % 3 end";
const ASK_EVERY_MS = 1700;
const PLATFORMS = {
  telegram: { start: startTelegram, perSecond: 30 },
  discord: { start: startDiscord, perSecond: 50 },
};

async function measure(platform: keyof typeof PLATFORMS): Promise<object> {
  const { start, perSecond } = PLATFORMS[platform];
  const [database, fake] = [await scratchDatabase(postgresUrl), await start(systemClock)];
  const store = await open(database);
  fake.enforcesRates = true;
  const product = launch(database, fake.env);
  const sentAt: number[] = [];
  const order: number[] = [];
  const asked = new Map<number, number>();
  const waits: number[] = [];
  fake.deliver = ({ text, user }: { text: string; user: number }) => {
    const n = numberIn(text, "burst");
    if (n === undefined) waits.push(Date.now() - (asked.get(user) ?? 0));
    else order.push(n);
    return sentAt.push(Date.now());
  };
  try {
    await ready(product);
    // After the start, or Discord would first read back ten thousand private chats.
    await seedPeople(store.db, DUE, platform);
    const dueAt = secondAfter(8000);
    await seedReminders(store.db, {
      name: "burst",
      count: DUE,
      people: DUE,
      firstAt: dueAt,
      spacingMs: 0,
      priority: PRIORITY,
    });
    await query(store.db, "analyze people, accounts, chats, tasks");
    await query(store.db, "notify timers");
    await sleep(dueAt - Date.now());
    const asking = setInterval(() => {
      const user = DUE + 1 + asked.size;
      asked.set(user, Date.now());
      fake.say("remind me in 2 hours to stretch", { user });
    }, ASK_EVERY_MS);
    while ((await countOf(store.db, "runs")) < DUE) await sleep(100);
    const queuedMs = Date.now() - dueAt;
    await until(() => order.length === DUE, (2000 * DUE) / perSecond).finally(() => clearInterval(asking));
    const seconds = (Number(sentAt.at(-1)) - Number(sentAt[0])) / 1000;
    await until(() => waits.length === asked.size);
    return {
      in_outbox_s: rounded(queuedMs / 1000),
      rate_pct: rounded((100 * (sentAt.length - 1)) / seconds / perSecond),
      refused_429: fake.refusals,
      /** How many others left before the last urgent one. Those in flight together may arrive in any order. */
      ahead_of_urgent: order.findLastIndex((n) => n % 10 === 9) + 1 - DUE / 10,
      replies: waits.length,
      slowest_reply_ms: Math.max(...waits),
    };
  } finally {
    await stop(product);
    await store.close();
    await Promise.all([fake.close(), database.drop()]);
  }
}

/** The same load as jobs whose handler does nothing: no run, card or buttons are written. */
async function bareQueue(): Promise<object> {
  const database = await scratchDatabase(postgresUrl);
  const store = await open(database);
  try {
    const dueAt = secondAfter(5000);
    await store.jobs.createQueue("bare");
    await store.jobs.insert(
      "bare",
      Array.from({ length: DUE }, (_, id) => ({ data: { id }, startAfter: new Date(dueAt) })),
    );
    await query(store.db, "analyze");
    let handled = 0;
    await store.jobs.work(
      "bare",
      { batchSize: 200, burstWhenBatchFull: true, pollingIntervalSeconds: 0.5 },
      async (jobs) => {
        handled += jobs.length;
      },
    );
    await until(() => handled === DUE, 300_000);
    return { handled_s: rounded((Date.now() - dueAt) / 1000) };
  } finally {
    await store.close();
    await database.drop();
  }
}

export async function burst(): Promise<object> {
  if (!postgresUrl) return {};
  const bare_pg_boss = await bareQueue();
  // Draining is mostly waiting, so Discord's run begins once Telegram's reminders are all in the outbox.
  const [telegram, discord] = await Promise.all([measure("telegram"), sleep(40_000).then(() => measure("discord"))]);
  return { telegram, discord, bare_pg_boss };
}
