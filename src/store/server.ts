import { drizzle } from "drizzle-orm/postgres-js";
import postgres from "postgres";
import { pause } from "../runtime/clock.ts";
import { causeOf } from "../runtime/log.ts";
import { OperatorError } from "../runtime/operator-error.ts";
import type { Backend, Release } from "./database.ts";

/** The driver's own wait before reconnecting grows to 20 seconds. */
const OPTIONS = { onnotice: (): void => undefined, connect_timeout: 10, backoff: (): number => 0.5 };

/** A frozen process, or a host that has vanished, closes no connection. After this long the server frees its locks. */
const SILENCE_MS = 10_000;
const HEARTBEAT_MS = 2000;
/** A server that has vanished would otherwise hold a query, and with it the timers, for as long as TCP waits. */
const QUERY_SECONDS = 60;

/** An advisory lock lives and dies with its session, so it gets a connection that nothing else uses or recycles. */
async function tryLock(url: string, name: string, lost: () => void): Promise<Release | undefined> {
  const ended = new AbortController();
  let isHeld = false;
  function lose(): void {
    if (isHeld) lost();
    isHeld = false;
  }
  const client = postgres(url, { ...OPTIONS, max: 1, max_lifetime: null, onclose: lose });
  async function release(): Promise<void> {
    isHeld = false;
    ended.abort();
    await client.end({ timeout: 0 });
  }
  /** The holder gives up before the server does, so that two never hold it at once. */
  async function beat(session: postgres.ReservedSql): Promise<void> {
    while (isHeld) {
      const deadline = setTimeout(lose, SILENCE_MS - 2 * HEARTBEAT_MS).unref();
      await session`select 1`.catch(lose);
      clearTimeout(deadline);
      await pause(HEARTBEAT_MS, ended.signal);
    }
  }
  try {
    const session = await client.reserve();
    // Servers before PostgreSQL 14 lack this setting.
    await session`select set_config(name, ${String(SILENCE_MS)}, false) from pg_settings where name = 'idle_session_timeout'`;
    const [row] = await session`select pg_try_advisory_lock(hashtextextended(${`guanjia:${name}`}, 0)) as taken`;
    isHeld = row?.taken === true;
    void beat(session);
  } finally {
    if (!isHeld) await release();
  }
  return isHeld ? release : undefined;
}

const ADVICE: Record<string, string> = {
  "28P01": "Check its user and password.",
  "28000": "Check its user, and that the server accepts it from this host.",
  "3D000": "Create the database that it names.",
};

/** How a pooler such as PgBouncer refuses a setting that is given on connecting. */
const UNKNOWN_PARAMETER = "08P01";

async function connect(
  url: string,
  connection: object = { idle_in_transaction_session_timeout: SILENCE_MS },
): Promise<postgres.Sql> {
  let client: postgres.Sql | undefined;
  try {
    client = postgres(url, { ...OPTIONS, connection, query_timeout: QUERY_SECONDS });
    await client`select 1`;
    return client;
  } catch (error) {
    await client?.end({ timeout: 0 });
    const cause = causeOf(error);
    if (cause === UNKNOWN_PARAMETER && Object.keys(connection).length > 0) return connect(url, {});
    throw new OperatorError(
      `DATABASE_URL did not connect (${cause}). ${ADVICE[cause] ?? "Check the address, and that PostgreSQL is running."}`,
    );
  }
}

export async function openServer(url: string): Promise<Backend> {
  const client = await connect(url);
  return {
    db: drizzle(client, { casing: "snake_case" }),
    patiently(work) {
      const own = postgres(url, { ...OPTIONS, max: 1 });
      return work(drizzle(own, { casing: "snake_case" })).finally(() => own.end({ timeout: 5 }));
    },
    // pg-boss keeps a pool of its own: run over postgres.js, it cannot record a failed job.
    jobOptions: { connectionString: url, max: 3 },
    // `heard` also runs after a reconnection, for whatever was announced meanwhile.
    listen: async (channel, heard) => (await client.listen(channel, heard, heard)).unlisten,
    tryLock: (name, lost) => tryLock(url, name, lost),
    tidy: async () => undefined,
    close: () => client.end({ timeout: 5 }),
  };
}
