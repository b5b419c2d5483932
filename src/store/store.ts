import { existsSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { PgBoss } from "pg-boss";
import type { Log } from "../runtime/log.ts";
import type { Settings } from "../runtime/settings.ts";
import type { Backend } from "./database.ts";

export interface Store extends Omit<Backend, "jobOptions" | "migrate"> {
  jobs: PgBoss;
}

/** The folder is at the package's root, which is one level further from the compiled file. */
function migrationsFolder(): string {
  const besideSource = fileURLToPath(new URL("../../drizzle", import.meta.url));
  return existsSync(besideSource) ? besideSource : fileURLToPath(new URL("../../../drizzle", import.meta.url));
}

/** Opens the configured database, migrated, with its job queue running. Only the driver in use is loaded. */
export async function openStore(settings: Pick<Settings, "DATABASE_URL" | "DATA_DIR">, log: Log): Promise<Store> {
  const { jobOptions, migrate, ...backend } = settings.DATABASE_URL
    ? await (await import("./server.ts")).openServer(settings.DATABASE_URL)
    : await (await import("./embedded.ts")).openEmbedded(settings.DATA_DIR);
  // pg-boss's own polling is most of what an idle bot does, so it is slowed to what hourly jobs need.
  const jobs = new PgBoss({
    ...jobOptions,

    cronMonitorIntervalSeconds: 45,
    flowIntervalSeconds: 600,
  });
  jobs.on("error", (err) => log.error({ err }, "job queue failed"));
  async function close(): Promise<void> {
    await jobs.stop({ timeout: 5000 });
    await backend.close();
  }
  try {
    await migrate(migrationsFolder());
    await jobs.start();
  } catch (error) {
    await close();
    throw error;
  }
  return { ...backend, jobs, close };
}
