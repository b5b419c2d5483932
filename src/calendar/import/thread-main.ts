// The reader's thread, which lives for one calendar.
import { parentPort, workerData } from "node:worker_threads";
import { Trouble } from "../trouble.ts";
import { parse } from "./rows.ts";

try {
  parentPort?.postMessage(parse(workerData));
} catch (error) {
  if (!(error instanceof Trouble)) throw error;
  parentPort?.postMessage(error.why);
}
