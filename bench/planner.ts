// Whether plans keep the rules, how good they are, how fast they come, and how little a change moves.
import { checkPlan } from "../src/planner/checker.ts";
import type { Problem } from "../src/planner/solver/problem.ts";
import { solve } from "../src/planner/solver/solve.ts";
import { backlogProblem, tightProblem, wildProblem } from "../test/support/problems.ts";
import { measureQuality, sum } from "./planner/quality.ts";
import { measureReplanning } from "./planner/replanning.ts";
import { percentile, rounded } from "./stats.ts";

/** The search was tuned on seeds below this one. */
const FIRST_SEED = 1000;
const seeds = (count: number): number[] => Array.from({ length: count }, (_, index) => FIRST_SEED + index);

function measureRules(): object {
  const results = seeds(10_000).map((seed) => {
    const problem = wildProblem(seed);
    const plan = solve(problem);
    return { blocks: plan.blocks.length, violations: checkPlan(problem, plan).length };
  });
  const [blocks, violations] = [sum(results.map((one) => one.blocks)), sum(results.map((one) => one.violations))];
  return { guanjia: { problems: results.length, blocks, violations } };
}

function time(problems: Problem[]): object {
  const times = problems.map((problem) => {
    const start = performance.now();
    solve(problem);
    return performance.now() - start;
  });
  const at = (share: number): number => rounded(percentile(times, share), 0);
  return { cases: times.length, p50_ms: at(0.5), p95_ms: at(0.95), max_ms: at(1) };
}

function measureSpeed(): object {
  return {
    // A fresh process, like a fresh worker, is slower until the search has been compiled.
    day_warming_up: time(seeds(20).map((seed) => tightProblem(-seed, 1))),
    day: time(seeds(200).map((seed) => tightProblem(seed, 1))),
    week_40_todos: time(seeds(40).map((seed) => tightProblem(seed, 5))),
    week_400_todos: time(seeds(3).map((seed) => backlogProblem(seed, 7))),
    year_400_todos: time(seeds(3).map((seed) => backlogProblem(seed, 365))),
  };
}

/** Each gives the rows of one table, or nothing if it lacks its data. */
export const SECTIONS: Record<string, (data: string | undefined) => object | undefined | Promise<object | undefined>> =
  {
    speed: measureSpeed,
    days: () => measureQuality(seeds(100), 1, 10),
    weeks: () => measureQuality(seeds(20), 5, 2),
    replanning: () => measureReplanning(seeds(40)),
    rules: measureRules,
  };

export async function run(data: string | undefined): Promise<object> {
  const figures: Record<string, object> = {};
  for (const [name, measure] of Object.entries(SECTIONS)) {
    const table = await measure(data);
    if (!table) continue;
    figures[name] = table;
    console.log(name);
    console.table(table);
  }
  return figures;
}
