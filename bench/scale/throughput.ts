// A hundred reminders a second are asked for in plain words, for a minute, of one process.
import { setTimeout as sleep } from "node:timers/promises";
import { systemClock } from "../../src/runtime/clock.ts";
import { scratchDatabase } from "../../test/support/database.ts";
import { startTelegram } from "../../test/support/fake-telegram.ts";
import { until } from "../../test/support/http.ts";
import { cpuMs, launch, postgresUrl, ready, stop } from "../product.ts";
import { rounded, spread } from "../stats.ts";

const PER_SECOND = 100;
const SECONDS = 60;
/** Each stays under their messages a minute. */
const PEOPLE = 300;

const PHRASES = [
  (n: number) => `remind me in ${20 + (n % 90)} minutes to do #${n}#`,
  (n: number) => `明天${1 + (n % 11)}点提醒我做 #${n}#`,
  (n: number) => `remind me every weekday at 8:45am about #${n}#`,
];

export async function throughput(): Promise<object> {
  if (!postgresUrl) return {};
  const [database, telegram] = [await scratchDatabase(postgresUrl), await startTelegram(systemClock)];
  const product = launch(database, { ...telegram.env, SEND_RATE_MULTIPLIER: "1000" });
  const total = PER_SECOND * SECONDS;
  const waits: number[] = [];
  try {
    await ready(product);
    const [startedAt, cpuBefore] = [Date.now(), cpuMs(product)];
    const timeOf = (n: number): number => startedAt + (n * 1000) / PER_SECOND;
    telegram.deliver = ({ text }: { text: string }) =>
      waits.push(Date.now() - timeOf(Number(/#(\d+)#/.exec(text)?.[1])));
    for (let n = 0; n < total; n++) {
      if (timeOf(n) > Date.now()) await sleep(timeOf(n) - Date.now());
      telegram.say(PHRASES[n % PHRASES.length]?.(n), { user: 1 + (n % PEOPLE) });
    }
    await until(() => waits.length === total, 300_000);
    return {
      postgresql: {
        answered: waits.filter(Number.isFinite).length,
        ...spread("receipt", waits),
        behind_at_end_ms: Math.round(Date.now() - timeOf(total - 1)),
        cpu_ms_each: rounded((cpuMs(product) - cpuBefore) / total),
      },
    };
  } finally {
    await stop(product);
    await Promise.all([telegram.close(), database.drop()]);
  }
}
