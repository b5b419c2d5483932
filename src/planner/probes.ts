import type { Probes } from "../tasks/config.ts";
import type { Config } from "./config.ts";

/** What the planner can tell a task's conditions. */
export function plannerProbes(_config: Config): Probes {
  return {};
}
