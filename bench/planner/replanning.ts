// How much of a confirmed week a new one-hour meeting disturbs.
import type { Placement } from "../../src/planner/solver/problem.ts";
import { Random } from "../../src/planner/solver/random.ts";
import { solve } from "../../src/planner/solver/solve.ts";
import { freeMeeting } from "../../test/support/problems.ts";
import { rounded } from "../stats.ts";
import { sum } from "./quality.ts";
import { solvedTight } from "./solved.ts";

/** A block that is no longer in its place has moved if its todo has a new block, and otherwise was deferred. */
function changes(before: Placement[], after: Placement[]): { moved: number; deferred: number } {
  const notIn = (blocks: Placement[]) => (block: Placement) =>
    !blocks.some(({ todo, start, end }) => todo === block.todo && start === block.start && end === block.end);
  const [gone, fresh] = [before.filter(notIn(after)), after.filter(notIn(before))];
  const moved = gone.filter((block) => fresh.some(({ todo }) => todo === block.todo)).length;
  return { moved, deferred: gone.length - moved };
}

export function measureReplanning(seeds: number[]): object {
  const cases = seeds.map((seed) => {
    const { problem, plan } = solvedTight(seed, 5);
    const previous = plan.blocks;
    const events = [...problem.events, freeMeeting(new Random(-seed - 2), problem.events, seed % 5, 60)];
    return {
      new_meeting: changes(previous, solve({ ...problem, events, previous }).blocks),
      new_meeting_from_scratch: changes(previous, solve({ ...problem, events }).blocks),
      nothing_changed: changes(previous, solve({ ...problem, previous }).blocks),
    };
  });
  const mean = (values: number[]): number => rounded(sum(values) / values.length, 2);
  return Object.fromEntries(
    (["new_meeting", "new_meeting_from_scratch", "nothing_changed"] as const).map((name) => [
      name,
      {
        weeks: cases.length,
        mean_moved: mean(cases.map((one) => one[name].moved)),
        mean_deferred: mean(cases.map((one) => one[name].deferred)),
        most_moved: Math.max(...cases.map((one) => one[name].moved)),
      },
    ]),
  );
}
