// How much the solver places, beside two first-fit rules and HiGHS, on the solver's own goal.
import { Board } from "../../src/planner/solver/board.ts";
import { buildDays, type Day, windowOf } from "../../src/planner/solver/days.ts";
import { placeAll, placeEvenly } from "../../src/planner/solver/place.ts";
import { compare, type Score, worth } from "../../src/planner/solver/score.ts";
import { solve } from "../../src/planner/solver/solve.ts";
import { buildTasks, RANKS, type Task } from "../../src/planner/solver/tasks.ts";
import { tightProblem } from "../../test/support/problems.ts";
import { percent, rounded } from "../stats.ts";
import { optimum } from "./optimum.ts";

/** The goal is an order of ranks. A percentage needs one number, so for that alone priorities get weights. */
const WEIGHTS = [8, 4, 2, 1];

interface Outcome {
  byRank: Score;
  weighted: number;
  missed: number;
}

export const sum = (values: number[]): number => values.reduce((total, value) => total + value, 0);

function outcome(tasks: Task[], minutes: number[]): Outcome {
  const value = (task: Task): number => worth(task, minutes[task.index] ?? 0);
  return {
    byRank: Array.from({ length: RANKS }, (_, rank) => sum(tasks.filter((task) => task.rank === rank).map(value))),
    weighted: sum(tasks.map((task) => value(task) * (WEIGHTS[task.priority] ?? 0))),
    missed: tasks.filter((task) => task.due === "inside" && minutes[task.index] !== task.minutes).length,
  };
}

/** By priority alone, each todo in even parts at the first place that the rules allow. */
function firstFit(days: Day[], tasks: Task[]): number[] {
  const board = new Board(days, tasks);
  for (const task of tasks.toSorted((a, b) => a.priority - b.priority)) placeEvenly(board, task, { aim: "early" });
  return tasks.map((task) => board.of(task).minutes);
}

/** As `firstFit`, but the earliest deadline first within a priority, and cutting todos to the gaps. */
function carefulFirstFit(days: Day[], tasks: Task[]): number[] {
  const board = new Board(days, tasks);
  placeAll(
    board,
    tasks.toSorted((a, b) => a.rank - b.rank || a.latest - b.latest),
    { aim: "early" },
  );
  return tasks.map((task) => board.of(task).minutes);
}

function runCase(seed: number, length: 1 | 5, secondsARank: number) {
  const problem = tightProblem(seed, length);
  const [days, tasks] = [buildDays(problem, windowOf(problem)), buildTasks(problem)];
  const { deferred } = solve(problem);
  const placed = tasks.map(
    ({ todo, minutes }) => minutes - (deferred.find((left) => left.todo === todo.id)?.minutes ?? 0),
  );
  const best = optimum(days, tasks, secondsARank);
  return {
    proved: best.proved,
    deadlines: tasks.filter((task) => task.due === "inside").length,
    first_fit: outcome(tasks, firstFit(days, tasks)),
    careful_first_fit: outcome(tasks, carefulFirstFit(days, tasks)),
    guanjia: outcome(tasks, placed),
    highs: outcome(tasks, best.minutes),
  };
}

export function measureQuality(seeds: number[], length: 1 | 5, secondsARank: number): object {
  const cases = seeds.map((seed) => runCase(seed, length, secondsARank));
  const methods = ["first_fit", "careful_first_fit", "guanjia", "highs"] as const;
  const row = (method: (typeof methods)[number]): object => ({
    cases: cases.length,
    // Capped case by case, since giving up higher work for more of a lower rank is no gain.
    of_highs_pct: rounded(
      (100 * sum(cases.map((one) => Math.min(one[method].weighted, one.highs.weighted)))) /
        sum(cases.map((one) => one.highs.weighted)),
      2,
    ),
    level_with_highs_pct: percent(cases, (one) => compare(one[method].byRank, one.highs.byRank) === 0),
    ahead_of_highs: cases.filter((one) => compare(one[method].byRank, one.highs.byRank) > 0).length,
    missed_deadlines: sum(cases.map((one) => one[method].missed)),
    deadlines: sum(cases.map((one) => one.deadlines)),
    ...(method === "highs" && { hit_time_limit: cases.filter((one) => !one.proved).length }),
  });
  return Object.fromEntries(methods.map((method) => [method, row(method)]));
}
