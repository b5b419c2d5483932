import { drizzle } from "drizzle-orm/postgres-js";
import { migrate } from "drizzle-orm/postgres-js/migrator";
import postgres from "postgres";
import { pause } from "../runtime/clock.ts";
import { causeOf } from "../runtime/log.ts";
import { OperatorError } from "../runtime/operator-error.ts";
import type { Backend, Release } from "./database.ts";

const OPTIONS = { onnotice: (): void => undefined, connect_timeout: 10 };

/** An advisory lock lives and dies with its session, so it gets a connection that nothing else uses or recycles. */
async function tryLock(url: string, name: string, lost: () => void): Promise<Release | undefined> {
  let held = false;
  const client = postgres(url, {
    ...OPTIONS,
    max: 1,
    max_lifetime: null,
    onclose() {
      if (held) lost();
      held = false;
    },
  });
  async function release(): Promise<void> {
    held = false;
    await client.end({ timeout: 0 });
  }
  try {
    const session = await client.reserve();
    const [row] = await session`select pg_try_advisory_lock(hashtextextended(${`guanjia:${name}`}, 0)) as taken`;
    held = row?.taken === true;
  } finally {
    if (!held) await release();
  }
  return held ? release : undefined;
}

const ADVICE: Record<string, string> = {
  "28P01": "Check its user and password.",
  "28000": "Check its user, and that the server accepts it from this host.",
  "3D000": "Create the database that it names.",
};

async function connect(url: string): Promise<postgres.Sql> {
  let client: postgres.Sql | undefined;
  try {
    client = postgres(url, OPTIONS);
    await client`select 1`;
    return client;
  } catch (error) {
    await client?.end({ timeout: 0 });
    const cause = causeOf(error);
    throw new OperatorError(
      `DATABASE_URL did not connect (${cause}). ${ADVICE[cause] ?? "Check the address, and that PostgreSQL is running."}`,
    );
  }
}

export async function openServer(url: string): Promise<Backend> {
  const client = await connect(url);
  const db = drizzle(client, { casing: "snake_case" });
  return {
    db,
    // pg-boss keeps a pool of its own: run over postgres.js, it cannot record a failed job.
    jobOptions: { connectionString: url, max: 3 },
    async migrate(migrationsFolder) {
      for (;;) {
        const release = await tryLock(url, "migrate", () => undefined);
        if (release) return migrate(db, { migrationsFolder }).finally(release);
        await pause(200);
      }
    },
    // `heard` also runs after a reconnection, for whatever was announced meanwhile.
    listen: async (channel, heard) => (await client.listen(channel, heard, heard)).unlisten,
    tryLock: (name, lost) => tryLock(url, name, lost),
    tidy: async () => undefined,
    close: () => client.end({ timeout: 5 }),
  };
}
