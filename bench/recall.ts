import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { createLog } from "../src/runtime/log.ts";
import { openStore, type Store } from "../src/store/store.ts";
import { scratchDatabase, serverUrl } from "../test/support/database.ts";
import { type Conversation, miniSearchFinder, productFinder, recallOf } from "./recall-quality.ts";
import { measureContext, measureSearch } from "./recall-speed.ts";

const read = (path: string | URL): Conversation => JSON.parse(readFileSync(path, "utf8"));

async function quality({ db }: Store, locomo: Conversation[], chinese: Conversation): Promise<Record<string, object>> {
  const inPrivate = (of: Conversation[]): Promise<number> => recallOf(of, (one) => productFinder(db, one, "private"));
  const count = (of: Conversation[]): number => of.flatMap(({ questions }) => questions).length;
  return {
    ...(locomo.length > 0 && {
      locomo: {
        questions: count(locomo),
        recall_at_10: await recallOf(locomo, (one) => productFinder(db, one, "group")),
        without_names: await inPrivate(locomo),
        minisearch_plain: await recallOf(locomo, (one) => miniSearchFinder(one, false)),
        minisearch_tuned: await recallOf(locomo, (one) => miniSearchFinder(one, true)),
      },
    }),
    chinese: { questions: count([chinese]), recall_at_10: await inPrivate([chinese]) },
  };
}

async function onBackEnd<Figures>(
  url: string | undefined,
  measure: (store: Store) => Promise<Figures>,
): Promise<Figures> {
  const database = await scratchDatabase(url);
  const store = await openStore(database.env, createLog("error"));
  try {
    return await measure(store);
  } finally {
    await store.close();
    await database.drop();
  }
}

/** On the embedded database, or on the server that TEST_DATABASE_URL names. */
export async function run(data: string | undefined): Promise<object> {
  const folder = data && join(data, "memory");
  const files = folder ? readdirSync(folder).filter((name) => name.endsWith(".json")) : [];
  const locomo = files.map((name) => read(join(folder ?? "", name)));
  const chinese = read(new URL("recall-zh.json", import.meta.url));
  const all = [...locomo, chinese];
  const figures = await onBackEnd(serverUrl, async (store) => ({
    recall: await quality(store, locomo, chinese),
    context: await measureContext(store, all),
    search: await measureSearch(store, all),
  }));
  for (const [name, table] of Object.entries(figures)) {
    console.log(name);
    console.table(table);
  }
  const headline = Object.entries(figures.recall.locomo ?? {}).filter(([name]) => name === "recall_at_10");
  return { back_end: serverUrl ? "postgresql" : "embedded", ...Object.fromEntries(headline), ...figures };
}
