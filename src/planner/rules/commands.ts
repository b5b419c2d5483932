// The planner's commands. What they cannot read goes to the model, or with no model gets their usage.
import type { Command, Instruction, Rule, Turn } from "../../engine/feature.ts";
import { privately, tell } from "../../engine/user.ts";
import { fold } from "../../time/fold.ts";
import type { Moment } from "../../time/resolve.ts";
import { DAY_MS } from "../../time/wall.ts";
import { type Config, planner } from "../config.ts";
import { dayAt, nextWorkday } from "../days.ts";
import { planRequest } from "../drafts/drafting.ts";
import { requestFor } from "../drafts/request.ts";
import { openTodos } from "../queries.ts";
import { changeProfile, clockworkOf, showAgenda, showReview, within } from "./instructions.ts";
import { readEvent, readTodo } from "./items.ts";
import { asksForMeeting } from "./meetings.ts";
import { periodIn } from "./periods.ts";

const ASSUMED_MINUTES = 30;

const SETTINGS: [RegExp, (value: string) => object][] = [
  [/^(?:hours|工作时间)\s*(.+)$/, (value) => ({ working_hours: value })],
  [/^(?:days|工作日)\s+(.+)$/, (value) => ({ working_days: value })],
  [/^(?:lunch|午休)\s*(.+)$/, (value) => ({ lunch: /^(off|none|无|关闭?)$/.test(value) ? false : value })],
  [/^(?:peaks?|高峰)\s*(.+)$/, (value) => ({ energy_curve: { peaks: value } })],
  [/^(?:troughs?|低谷)\s*(.+)$/, (value) => ({ energy_curve: { troughs: value } })],
  [/^(?:brief|早报)\s*(.+)$/, (value) => ({ morning_brief: /^(off|关闭?)$/.test(value) ? false : { time: value } })],
  [/^(profile|settings|设置|习惯)$/, () => ({})],
];

function todoLines(turn: Turn, text: string, moment: Moment): Instruction[] | undefined {
  const todos = text
    .split(/\n|[;；]/)
    .filter((line) => line.trim())
    .map((line) => readTodo(line, moment));
  if (todos.includes(undefined)) return undefined;
  const assumed = todos.some((todo) => !todo?.minutes)
    ? [tell(turn.words.planner.minutesAssumed(ASSUMED_MINUTES))]
    : [];
  return [
    planner("update_todos", { todos: todos.map((todo) => ({ ...todo, minutes: todo?.minutes ?? ASSUMED_MINUTES })) }),
    ...assumed,
  ];
}

export function plannerCommands(config: Config, hasModel: boolean): Command[] {
  const momentOf = ({ sentAt, zone }: Turn): Moment => ({ now: sentAt, zone, holidays: config.holidays });

  const plan: Rule = async (turn, rest, db) => {
    for (const [pattern, change] of SETTINGS) {
      const value = pattern.exec(fold(rest))?.[1];
      if (value) return [changeProfile(change(value))];
    }
    const clockwork = await clockworkOf(turn, db);
    const period = rest ? periodIn(rest, turn.sentAt, clockwork) : nextWorkday(turn.now, clockwork, config.holidays);
    return period && [planRequest(requestFor(period))];
  };

  const todo: Rule = async (turn, rest, db) => {
    if (/^(list|列表)?$/.test(fold(rest))) return [planner("show_todos", { page: 0 })];
    const [, verb = "", named = ""] = /^(done|drop|delete|remove|完成|删除|删掉)\s*(.+)$/.exec(fold(rest)) ?? [];
    const open = named ? await openTodos(db, turn.person.id) : [];
    const [meant, other] = /^\d+$/.test(named)
      ? open.slice(Number(named) - 1, Number(named))
      : open.filter(({ title }) => fold(title).includes(named));
    if (meant && !other)
      return [planner("end_todo", { id: meant.id, status: /done|完成/.test(verb) ? "done" : "dropped" })];
    if (other || /^\d+$/.test(named)) return [planner("show_todos", { page: 0 })];
    return todoLines(turn, rest.replace(/^(add\s+|添加\s*)/i, ""), momentOf(turn));
  };

  const today: Rule = async (turn, rest, db) => {
    const period = periodIn(rest || "today", turn.sentAt, await clockworkOf(turn, db));
    return period && [showAgenda(period)];
  };

  const calendar: Rule = async (turn, rest, db) => {
    const clockwork = await clockworkOf(turn, db);
    const period = rest
      ? periodIn(rest, turn.sentAt, clockwork)
      : { start: turn.now, end: dayAt(turn.now + 30 * DAY_MS, clockwork).end };
    const event = period ? undefined : readEvent(rest.replace(/^(add\s+|添加\s*)/i, ""), momentOf(turn));
    return period ? [planner("show_events", within(period))] : event && [planner("update_calendar_event", event)];
  };

  const review: Rule = async (turn, rest, db) => {
    const word = fold(rest);
    if (/^(on|off|开|开启|关|关闭)$/.test(word)) return [changeProfile({ reviews: /on|开/.test(word) })];
    if (/^(reset|重置)$/.test(word)) return [changeProfile({ task_deviation_rate: 0 })];
    const period = periodIn(rest || "today", turn.sentAt, await clockworkOf(turn, db));
    return period && [showReview(period)];
  };

  return Object.entries({ today, plan, todo, calendar, review }).map(([name, read]): Command => {
    const key = name as "today" | "plan" | "todo" | "calendar" | "review";
    const personal = privately(
      async (turn, rest, db) =>
        (await read(turn, rest, db)) ?? (hasModel ? undefined : [tell(turn.words.planner.usage[key])]),
    );
    return {
      name,
      describe: (words) => words.planner.menu[key],
      argument: (words) => words.planner.menuArgument[key],
      read: async (turn, rest, db) =>
        (key === "plan" ? await asksForMeeting(turn, rest, db) : undefined) ?? personal(turn, rest, db),
    };
  });
}
