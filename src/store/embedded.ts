// PGlite, with the five hazards of the stock build mended. Some of this reaches into its internals, so the
// version is pinned and test/store.test.ts checks the mends.
import { execFile } from "node:child_process";
import fs from "node:fs";
import { createRequire } from "node:module";
import { join, resolve } from "node:path";
import { setImmediate } from "node:timers/promises";
import { promisify } from "node:util";
import { PGlite, type QueryOptions, type Results, type Transaction } from "@electric-sql/pglite";
import { NodeFS } from "@electric-sql/pglite/nodefs";
import { drizzle } from "drizzle-orm/pglite";
import { migrate } from "drizzle-orm/pglite/migrator";
import { tryLock } from "fs-native-extensions";
import { fromPglite } from "pg-boss";
import { causeOf } from "../runtime/log.ts";
import { OperatorError } from "../runtime/operator-error.ts";
import type { Backend } from "./database.ts";

interface FileSystemModule {
  NODEFS: { stream_ops: { fsync?: (stream: { nfd?: number }) => number } };
}

/** Hazard 1: it never calls fsync, so a power cut could take acknowledged commits. */
class SyncedFS extends NodeFS {
  override async init(...args: Parameters<NodeFS["init"]>): ReturnType<NodeFS["init"]> {
    const options = await super.init(...args);
    options.emscriptenOpts.preRun?.push((module) => {
      (module as unknown as FileSystemModule).NODEFS.stream_ops.fsync = ({ nfd }) => {
        if (nfd !== undefined) fs.fsyncSync(nfd);
        return 0;
      };
    });
    return options;
  }
}

/** Hazard 2: two processes can open one directory, and the writes of one then vanish. */
function lockDirectory(dataDir: string): number {
  let fd: number;
  try {
    fs.mkdirSync(dataDir, { recursive: true, mode: 0o700 });
    fd = fs.openSync(join(dataDir, "lock"), "a");
  } catch (error) {
    throw new OperatorError(
      `DATA_DIR cannot be written (${causeOf(error)}). Set it to a folder that this user may write.`,
    );
  }
  if (tryLock(fd)) return fd;
  fs.closeSync(fd);
  throw new OperatorError(
    "DATA_DIR is in use by a running Guanjia. Stop that one, or set DATABASE_URL to run several.",
  );
}

function syncToDisk(path: string): void {
  const isFolder = fs.statSync(path).isDirectory();
  if (isFolder && process.platform === "win32") return;
  const fd = fs.openSync(path, isFolder ? "r" : "r+");
  fs.fsyncSync(fd);
  fs.closeSync(fd);
}

/**
 * Hazard 3: a kill during the first start leaves a directory that never opens. So it is built aside and renamed,
 * by a child process, whose peak of memory ends with it. Each attempt has its own folder: the child of a killed
 * start may still be writing to the last one.
 */
async function createCluster(dataDir: string, target: string): Promise<void> {
  for (const name of fs.readdirSync(dataDir).filter((entry) => entry.startsWith("unfinished-"))) {
    await fs.promises.rm(join(dataDir, name), { recursive: true, force: true }).catch(() => undefined);
  }
  const draft = fs.mkdtempSync(join(dataDir, "unfinished-"));
  const script = "require(process.argv[1]).PGlite.create(process.argv[2]).then((db) => db.close())";
  const library = createRequire(import.meta.url).resolve("@electric-sql/pglite");
  await promisify(execFile)(process.execPath, ["-e", script, library, draft]);
  for (const name of fs.readdirSync(draft, { recursive: true, encoding: "utf8" })) syncToDisk(join(draft, name));
  fs.renameSync(draft, target);
  syncToDisk(dataDir);
}

/** Hazard 4: queries resolve without leaving the microtask queue, so a run of them starves timers and sockets. */
class YieldingPGlite extends PGlite {
  override async query<Row>(query: string, params?: unknown[], options?: QueryOptions): Promise<Results<Row>> {
    await setImmediate();
    return super.query(query, params, options);
  }

  override async transaction<Result>(work: (tx: Transaction) => Promise<Result>): Promise<Result> {
    await setImmediate();
    return super.transaction(work);
  }
}

export async function openEmbedded(directory: string): Promise<Backend> {
  const dataDir = resolve(directory);
  const lock = lockDirectory(dataDir);
  const cluster = join(dataDir, "database");
  let client: PGlite;
  try {
    if (!fs.existsSync(cluster)) await createCluster(dataDir, cluster);
    client = new YieldingPGlite({
      fs: new SyncedFS(cluster),
      startParams: [...PGlite.defaultStartParams.filter((flag) => flag !== "-F"), "-c", "wal_sync_method=fsync"],
    });
    await client.waitReady;
  } catch (error) {
    fs.closeSync(lock);
    throw new OperatorError(
      `The database in DATA_DIR did not open (${causeOf(error)}). Check free space and permissions, or restore a copy.`,
    );
  }
  const db = drizzle(client, { casing: "snake_case" });
  return {
    db,
    jobOptions: { db: fromPglite(client), backend: "pglite" },
    migrate: (migrationsFolder) => migrate(db, { migrationsFolder }),
    listen: (channel, heard) => client.listen(channel, heard),
    // The directory's lock already makes this the only process.
    tryLock: async () => async () => undefined,
    /** Hazard 5: nothing vacuums, analyzes or checkpoints by itself, so the directory only grows. */
    async tidy() {
      await client.query("vacuum analyze");
      await client.query("checkpoint");
    },
    async close() {
      await client.close();
      fs.closeSync(lock);
    },
  };
}
