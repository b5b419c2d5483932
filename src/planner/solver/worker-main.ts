// The solver's thread. An error ends it, and worker.ts passes the error on.
import { parentPort } from "node:worker_threads";
import type { Problem } from "./problem.ts";
import { solve } from "./solve.ts";

parentPort?.on("message", (problem: Problem) => parentPort?.postMessage(solve(problem)));
