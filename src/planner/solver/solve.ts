import { Board } from "./board.ts";
import { buildDays, windowOf } from "./days.ts";
import { deferralsOf } from "./deferrals.ts";
import { extrasOf } from "./extras.ts";
import { giveWay } from "./give-way.ts";
import { settle } from "./place.ts";
import type { Block, DayLoad, Plan, Problem } from "./problem.ts";
import { Random } from "./random.ts";
import { rescue } from "./rescue.ts";
import { risksOf } from "./risks.ts";
import { GRID, LONGEST_PART, SHORTEST_PART } from "./rules.ts";
import { pack, placeGreedily, polish } from "./search.ts";
import { asInstants, lengthOf, meets } from "./spans.ts";
import { buildTasks, byRank } from "./tasks.ts";

/** For a window of one day; a longer one gets up to four times as many. */
const ROUNDS_A_TASK = 60;
/** Rounds times blocks and tasks: a round costs more the more there are, so a large problem gets fewer. */
const MOST_WORK = 800_000;
const MOST_POLISHES = 3;

/** Puts back the blocks of the previous plan that still hold, higher ranks first. Returns whether all of them do. */
function restore(board: Board): boolean {
  for (const task of board.tasks.toSorted(byRank)) {
    // A short todo whose length has changed is resized, not given a second part.
    if (task.circular || (task.fewestParts === 1 && lengthOf(task.homes) !== task.minutes)) continue;
    for (const home of task.homes) {
      const day = board.days.find((day) => meets(day, home));
      const length = home.end - home.start;
      const rest = board.missing(task) - length;
      const isPart = length >= SHORTEST_PART && length <= LONGEST_PART && (rest === 0 || rest >= SHORTEST_PART);
      if (day && isPart && home.start % GRID === 0 && length % GRID === 0) board.tryAdd({ task, day, ...home });
    }
  }
  const mark = board.mark();
  settle(board);
  const intact = board.tasks.every((task) => board.of(task).pieces.length === task.homes.length);
  // What is left of a broken task stays for now, in case the rest can be placed.
  if (!intact) board.undo(mark);
  return intact;
}

function search(board: Board): void {
  const intact = restore(board);
  const kept = board.pieces();
  if (intact && kept.length > 0) {
    if (!rescue(board)) return;
    board.reset(kept);
  }
  placeGreedily(board);
  const size = board.tasks.length + board.pieces().length;
  const rounds = Math.min(ROUNDS_A_TASK * board.tasks.length * Math.min(board.days.length, 4), MOST_WORK / size);
  const random = new Random(1);
  pack(board, rounds, random);
  rescue(board);
  for (let pass = 1; pass <= MOST_POLISHES; pass++) {
    polish(board, rounds / pass, random);
    if (!rescue(board)) return;
  }
}

function blocksOf(board: Board): Block[] {
  return board.pieces().map((piece) => {
    const { pieces } = board.of(piece.task);
    return { todo: piece.task.todo.id, ...asInstants(piece), part: pieces.indexOf(piece) + 1, parts: pieces.length };
  });
}

function loadsOf(board: Board): DayLoad[] {
  return board.days.map((day) => ({
    date: day.date,
    ...asInstants(day),
    busyMinutes: day.fixedMinutes + board.on(day).minutes,
    workingMinutes: lengthOf(day.working),
    deepMinutes: board.room(day).deepMinutes,
  }));
}

/** The same problem always gets the same plan. It can take a second, so a server calls `solveInWorker`. */
export function solve(problem: Problem): Plan {
  const days = buildDays(problem, windowOf(problem));
  const tasks = buildTasks(problem);
  const gaveWay = giveWay(days, tasks);
  const board = new Board(days, tasks);
  search(board);
  const { extras, squeezed } = extrasOf(problem, days);
  return {
    blocks: blocksOf(board),
    extras,
    deferred: deferralsOf(problem, board, gaveWay),
    risks: risksOf(problem, board, squeezed),
    days: loadsOf(board),
  };
}
