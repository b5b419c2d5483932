import { createLog } from "../../src/runtime/log.ts";
import { openStore } from "../../src/store/store.ts";
import { scratchDatabase } from "./database.ts";

/** One real first start of the embedded database, which the test files then copy. */
export default async function setup(project) {
  const { env, drop } = await scratchDatabase(undefined);
  await (await openStore(env, createLog("error"))).close();
  project.provide("template", env.DATA_DIR);
  return drop;
}
