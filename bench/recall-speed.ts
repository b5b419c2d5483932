// Search time and context size as one person's history grows, in a database that holds other people's too.
import { sql } from "drizzle-orm";
import type { Turn } from "../src/engine/feature.ts";
import type { Model } from "../src/engine/model.ts";
import { turnContext } from "../src/engine/prompt.ts";
import { wordsFor } from "../src/locale/words.ts";
import { Audience } from "../src/memory/audience.ts";
import { compress, nextTask } from "../src/memory/compression.ts";
import { memoryFeature } from "../src/memory/feature.ts";
import { indexMessages } from "../src/memory/indexing.ts";
import { searchMessages } from "../src/memory/search.ts";
import { systemClock } from "../src/runtime/clock.ts";
import { createLog } from "../src/runtime/log.ts";
import { parseSettings } from "../src/runtime/settings.ts";
import type { Store } from "../src/store/store.ts";
import { addMessages, addSpeaker } from "../test/support/history.ts";
import type { Conversation } from "./recall-quality.ts";
import { percentile, rounded } from "./stats.ts";

const NOW = Date.UTC(2026, 5, 20);
const SPACING_MS = 10 * 60_000;
const QUERIES = 200;
/** Beside each person who is measured, so many others write a fifth as much between them. */
const OTHERS = 20;

/** The conversations' own sentences, over and over, with every fifth message someone else's. */
async function addHistory({ db }: Store, name: string, texts: string[], count: number): Promise<Turn> {
  const speaker = await addSpeaker(db, name);
  const others = [];
  for (let n = 0; n < OTHERS; n++) others.push(await addSpeaker(db, `${name}-${n}`));
  const rows = Array.from({ length: count }, (_, n) => {
    const said = { text: texts[(count - 1 - n) % texts.length], at: NOW - (count - n) * SPACING_MS };
    const own = { ...speaker, ...said, role: n % 2 ? "bot" : "user" };
    return n % 5 ? [own] : [own, { ...others[(n / 5) % OTHERS], ...said }];
  });
  await addMessages(db, rows.flat());
  await indexMessages(db);
  return { ...speaker, now: NOW, sentAt: NOW, zone: "UTC", words: wordsFor("en"), seen: new Map() } as Turn;
}

async function searchTimes(store: Store, turn: Turn, questions: string[]): Promise<object> {
  const times: number[] = [];
  for (let n = -10; n < QUERIES; n++) {
    const text = questions[((n + 10) * 37) % questions.length] ?? "";
    const start = performance.now();
    await searchMessages(store.db, await Audience.of(store.db, turn), { text, now: NOW, zone: "UTC", limit: 10 });
    if (n >= 0) times.push(performance.now() - start);
  }
  return { p50_ms: rounded(percentile(times, 0.5)), p95_ms: rounded(percentile(times, 0.95)) };
}

export async function measureSearch(store: Store, conversations: Conversation[]): Promise<Record<string, object>> {
  const texts = conversations.flatMap(({ turns }) => turns.map(({ text }) => text));
  const questions = conversations.flatMap((conversation) => conversation.questions.map(({ question }) => question));
  const sizes = [10_000, 100_000];
  const turns: Turn[] = [];
  for (const size of sizes) turns.push(await addHistory(store, `size-${size}`, texts, size));
  // What upkeep does each hour, and PostgreSQL by itself.
  await store.db.execute(sql`vacuum analyze`);
  const figures: Record<string, object> = {};
  for (const [n, turn] of turns.entries()) figures[`${sizes[n]}_messages`] = await searchTimes(store, turn, questions);
  return figures;
}

/** Every summary is written, by a stand-in that always writes more than is kept. */
export async function measureContext(store: Store, conversations: Conversation[]): Promise<object> {
  const texts = conversations.flatMap(({ turns }) => turns.map(({ text }) => text));
  const model: Model = {
    complete: async () => ({ kind: "reply", text: "word ".repeat(500) }),
    close: async () => undefined,
  };
  const parts = { store, settings: parseSettings(), clock: systemClock, log: createLog("error"), keepers: () => [] };
  const sizes: Record<string, number> = {};
  for (const size of [1000, 10_000]) {
    const turn = await addHistory(store, `context-${size}`, texts.slice(0, 500), size);
    for (
      let task = await nextTask(store.db, turn.chat.id, NOW, "UTC");
      task;
      task = await nextTask(store.db, turn.chat.id, NOW, "UTC")
    )
      await compress(store.db, model, turn.chat.id, task, new AbortController().signal);
    const lengths: number[] = [];
    for (const { question: text } of conversations[0]?.questions ?? [])
      lengths.push(
        (
          await turnContext(
            [memoryFeature(parts)],
            { ...turn, message: { kind: "text", messageId: "q", text } },
            store.db,
          )
        ).length,
      );
    sizes[`largest_chars_at_${size}`] = Math.max(...lengths);
  }
  return sizes;
}
