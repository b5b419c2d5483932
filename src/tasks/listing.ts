import { and, eq, lt } from "drizzle-orm";
import { bold, clip, code, type Line } from "../chat/card.ts";
import { type Action, call, type Instruction, type Reply, type Round, type Turn } from "../engine/feature.ts";
import { inRows, pageButtons } from "../engine/paging.ts";
import type { Db } from "../store/database.ts";
import type { Holidays } from "../time/chinese-calendar.ts";
import type { Interval } from "../time/intervals.ts";
import { type Config, SCHEDULER } from "./config.ts";
import { deedLines } from "./deed-cards.ts";
import { isReminder, stateOf } from "./deeds.ts";
import { repeatText, timeText } from "./describe.ts";
import { upcoming } from "./progress.ts";
import { localText, PRIORITIES } from "./protocol.ts";
import { countOpen, type OpenTask, openTasks, runOf, seenKey } from "./queries.ts";
import { dueLine, headline, scheduleLines } from "./receipts.ts";
import { type Task, tasks } from "./tables.ts";
import { act, taskSubject, type Verb } from "./verbs.ts";

const PAGE_SIZE = 10;
const SHOWN_FIRINGS = 3;

export const showList = (page = 0): Instruction => call(SCHEDULER, "show_list", { page });

/** When it next pings, or why it will not. */
export function standing({ task, againAt, undeliveredAt, errand }: OpenTask, turn: Turn): string {
  const { list, actions } = turn.words;
  if (task.status === "paused") return list.paused;
  if (errand?.stage === "cleared" && errand.tries > 0) return actions.stages.retrying;
  if (errand)
    return errand.stage === "cleared" || errand.stage === "begun" ? actions.stages.running : actions.stages.waiting;
  if (undeliveredAt !== null) return list.undelivered(timeText(undeliveredAt, turn));
  if (againAt !== null && againAt < (task.nextAt ?? Number.POSITIVE_INFINITY))
    return list.again(timeText(againAt, turn));
  return task.nextAt === null ? list.sending : timeText(task.nextAt, turn);
}

/** Marks an action, and says whether it will be carried out. */
function deedNote({ details }: Task, { words }: Turn, config: Config): string {
  if (isReminder(details)) return "";
  const state = stateOf(details, config.actors);
  return state ? ` · ${details.email ? "✉️" : "⚙️"} ${words.actions.states[state]}` : " · 💬";
}

export async function listCard(round: Round, config: Config, wanted: number): Promise<Reply> {
  const { list } = round.words;
  const total = await countOpen(round.tx, round);
  if (total === 0) return { lines: [list.empty] };
  const pages = Math.ceil(total / PAGE_SIZE);
  const page = Math.min(wanted, pages - 1);
  const items = await openTasks(round.tx, round, PAGE_SIZE, page * PAGE_SIZE);
  const lines = items.flatMap((item, index): Line[] => {
    const { message, taskId, schedule, remaining, nextAt } = item.task;
    const repeats =
      schedule.repeat && nextAt !== null
        ? ` · 🔁 ${repeatText(schedule.repeat, remaining, { ...round, zone: schedule.zone })}`
        : "";
    return [
      [`${page * PAGE_SIZE + index + 1}. `, bold(clip(message, 80)), " ", code(clip(taskId, 24))],
      `    ${standing(item, round)}${repeats}${deedNote(item.task, round, config)}`,
    ];
  });
  const picks = items.map(
    ({ task }, index): Action => ({
      label: `${page * PAGE_SIZE + index + 1}`,
      instructions: [act({ id: task.id }, { verb: "show" })],
    }),
  );
  return {
    lines: [list.title(total, round.zone, pages > 1 ? `${page + 1}/${pages}` : undefined), ...lines, list.howToPick],
    actions: [...inRows(picks), pageButtons(page, pages, showList, round.words)],
  };
}

/** One task, with all that can be done to it. */
export async function taskCard(round: Round, config: Config, task: Task): Promise<Reply> {
  const { buttons, list } = round.words;
  const button = (label: string, verb: Verb): Action => ({
    label,
    group: "choice",
    instructions: [act({ id: task.id }, verb)],
  });
  const run = await runOf(round.tx, task);
  const isPending = task.nextAt !== null;
  const isRepeating = isPending && task.schedule.repeat !== undefined;
  const owes = run?.status === "undelivered" || Boolean(run?.againAt);
  const actions = [
    ...(isReminder(task.details) && (!isRepeating || owes) ? [button(buttons.done, { verb: "done" })] : []),
    ...(isRepeating ? [button(buttons.skip, { verb: "skip" })] : []),
    ...(task.status === "paused"
      ? [button(buttons.resume, { verb: "resume" })]
      : isPending
        ? [button(buttons.pause, { verb: "pause" })]
        : []),
    button(isRepeating ? buttons.stop : buttons.cancel, { verb: "cancel" }),
  ];
  const times = isPending || !run?.againAt ? scheduleLines(task, round, config) : [dueLine(run.againAt, round)];
  return {
    lines: [
      [...headline("", task), deedNote(task, round, config)],
      ...deedLines(task.details, round.words),
      ...times,
      list.howToChange,
    ],
    actions: [actions],
    subjects: [taskSubject(task.id)],
  };
}

/** The firings that are still to come in a period: a few of each task, wherever it was set, the last marked if more follow. */
export async function remindersIn(
  db: Db,
  personId: number,
  { start, end }: Interval,
  holidays: Holidays,
): Promise<{ at: number; message: string }[]> {
  const active = await db
    .select()
    .from(tasks)
    .where(and(eq(tasks.personId, personId), eq(tasks.status, "active"), lt(tasks.nextAt, end)))
    .orderBy(tasks.id);
  return active.flatMap((task) => {
    const found: number[] = [];
    for (const at of upcoming(task, holidays)) if (at >= end || (at >= start && found.push(at) > SHOWN_FIRINGS)) break;
    const isCut = (index: number): boolean => index === SHOWN_FIRINGS - 1 && found.length > SHOWN_FIRINGS;
    return found
      .slice(0, SHOWN_FIRINGS)
      .map((at, index) => ({ at, message: isCut(index) ? `${clip(task.message, 40)} 🔁 …` : task.message }));
  });
}

/** A task as the model sees it. Showing one notes its version. */
export function forModel({ task, againAt, undeliveredAt }: OpenTask, turn: Turn): object {
  turn.seen.set(seenKey(task), task.version);
  const { email, script, confirmed, conditions } = task.details;
  const local = (at: number | null): string | undefined => (at === null ? undefined : localText(at, turn.zone));
  return {
    task_id: task.taskId,
    message: clip(task.message, 120),
    action: isReminder(task.details) ? undefined : task.details.action,
    parameters: email
      ? { ...email, body: clip(email.body, 200) }
      : script && { script_path: script.name, args: script.args },
    confirmed,
    conditions,
    next_at: local(task.nextAt),
    repeat: task.schedule.repeat && { ...task.schedule.repeat, remaining: task.remaining ?? undefined },
    timezone: task.schedule.zone === turn.zone ? undefined : task.schedule.zone,
    priority: PRIORITIES[task.priority] === "medium" ? undefined : PRIORITIES[task.priority],
    paused: task.status === "paused" || undefined,
    pings_again_at: local(againAt),
    undelivered: local(undeliveredAt),
  };
}
