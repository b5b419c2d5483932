// What can be said to the planner in plain words, with no model.
import { and, desc, eq, gt } from "drizzle-orm";
import { messages } from "../../chat/tables.ts";
import { conversationOf } from "../../engine/conversation.ts";
import type { Instruction, Rule, Turn } from "../../engine/feature.ts";
import { subjectsInHand } from "../../engine/subjects.ts";
import { privately } from "../../engine/user.ts";
import type { Db } from "../../store/database.ts";
import { raiseEvent } from "../../tasks/config.ts";
import { bare, readVerb } from "../../tasks/reply-words.ts";
import { fold } from "../../time/fold.ts";
import { wholeTime } from "../../time/grammar/scan.ts";
import { timesOfDay } from "../../time/hours.ts";
import type { Interval } from "../../time/intervals.ts";
import { resolve } from "../../time/resolve.ts";
import { DAY_MS, HOUR_MS, instantText } from "../../time/wall.ts";
import { type Config, planner } from "../config.ts";
import { type Clockwork, dayAt, nextWorkday } from "../days.ts";
import { findDesk } from "../desk.ts";
import { draftsOf, planRequest } from "../drafts/drafting.ts";
import { requestFor } from "../drafts/request.ts";
import { CONFLICT } from "../events/conflicts.ts";
import { BLOCK, markBlock } from "../execution/blocks.ts";
import { idOf } from "../ids.ts";
import { openTodos } from "../queries.ts";
import { withChanges } from "../todos/fields.ts";
import { BRIEF } from "../watch/reports.ts";
import { changeProfile, clockworkOf, showAgenda, within } from "./instructions.ts";
import { minutesIn } from "./items.ts";
import { periodIn } from "./periods.ts";

const PLEASE = "(?:please |can you |help me |请你?|麻烦你?|帮我|给我)*";
const PLAN = new RegExp(
  `^${PLEASE}(?:(?:plan|schedule|organi[sz]e)(?: out)? (.+?)(?: for me)?|(?:安排|规划|计划|排)(?:一下|下(?![周个午]))?(.+?)的?(?:日程|工作|时间)?)$`,
);
const DEFAULTS =
  /^(.*?)就?(?:按照?(?:我的)?默认的?(?:习惯)?(?:排期|安排|排|来)|(?:just )?(?:use|with|go with) (?:my |the )?defaults?)(?: for)?(.*)$/;
const AGENDA =
  /^(?:what'?s on|what is on|(?:show )?(?:my )?(?:agenda|schedule|calendar)(?: for)?) (.+)$|^我?(.+?)(?:有什么|有啥|有哪些|的)(?:安排|日程)$/;

const group = (pattern: RegExp, text: string): string | undefined => pattern.exec(bare(text))?.slice(1).find(Boolean);
const personal = (instruction: Instruction): Rule => privately(() => [instruction]);

/** A day gets the planner's own questions. A week is better talked over with the model, if there is one. */
function asksToPlan(hasModel: boolean): Rule {
  return async (turn, text, db) => {
    const named = group(PLAN, text);
    const period = named && periodIn(named, turn.sentAt, await clockworkOf(turn, db));
    if (!period || (hasModel && period.end - period.start > DAY_MS + HOUR_MS)) return undefined;
    return personal(planner("clarify", within(period)))(turn, text, db);
  };
}

/** If the model asked the questions, the period is in the message that it answered. */
async function periodAskedFor(turn: Turn, db: Db, clockwork: Clockwork): Promise<Interval | undefined> {
  const since = gt(messages.id, (await conversationOf(db, turn)).afterId);
  const [last] = await db
    .select()
    .from(messages)
    .where(and(eq(messages.chatId, turn.chat.id), eq(messages.role, "user"), since))
    .orderBy(desc(messages.id))
    .limit(1);
  const named = last && group(PLAN, last.text);
  return named ? periodIn(named, last.at, clockwork) : undefined;
}

function usesDefaults({ holidays }: Config): Rule {
  const read =
    (named: string): Rule =>
    async (turn, _text, db) => {
      const clockwork = await clockworkOf(turn, db);
      const asked = (await periodAskedFor(turn, db, clockwork)) ?? (await findDesk(db, turn.person.id))?.asked;
      const period = named
        ? periodIn(named, turn.sentAt, clockwork)
        : asked && asked.end > turn.now
          ? asked
          : nextWorkday(turn.now, clockwork, holidays);
      return period && [planRequest(requestFor(period))];
    };
  return (turn, text, db) => {
    const match = DEFAULTS.exec(bare(text));
    const named = match
      ?.slice(1)
      .join("")
      .replace(/^(?:ok|好的?|那|plan)[, ]*|[, ]+$/g, "")
      .trim();
    return named === undefined || named.length > 20 ? undefined : privately(read(named))(turn, text, db);
  };
}

const asksForAgenda: Rule = async (turn, text, db) => {
  const named = group(AGENDA, text);
  const period = named && periodIn(named, turn.sentAt, await clockworkOf(turn, db));
  return period ? personal(showAgenda(period))(turn, text, db) : undefined;
};

const PINS = /^(?:move|put|pin|do|start) (?:the )?(.+?) (?:to|at) (.+)$|^把?(.+?)(?:放|挪|改|移|排|安排)[到在](.+)$/;
const LEAVES_OUT =
  /^(?:drop|remove|skip|leave out|without) (?:the )?(.+)$|^(?:去掉|不要|先?不排|先?不做)(.+)$|^把?(.+?)(?:去掉|先?不排了?|先?不做了?)$/;

/** "Move expenses to 13:30", 去掉报销, while a draft is open. */
function changesDraft({ holidays }: Config): Rule {
  return async (turn, text, db) => {
    const [name, time] = (PINS.exec(bare(text)) ?? LEAVES_OUT.exec(bare(text)))?.slice(1).filter(Boolean) ?? [];
    const [draft] = name && turn.chat.groupId === null ? await draftsOf(db, turn.person.id) : [];
    if (!name || !draft) return undefined;
    const { request, blocks } = draft.proposal;
    const [todo, other] = withChanges(await openTodos(db, turn.person.id), request.todos).filter(({ title }) =>
      fold(title).includes(name),
    );
    if (!todo || other) return undefined;
    const id = idOf("todo", todo.id);
    if (!time) return [planner("plan", { leave_out: [id] })];
    const when = wholeTime(time);
    // A time with no day is on the day that the draft has it.
    const day = dayAt(
      blocks.find(({ todoId }) => todoId === todo.id)?.start ?? Math.max(request.period.start, turn.now),
      await clockworkOf(turn, db),
    );
    const moment = { now: when?.day ? turn.sentAt : day.start, zone: turn.zone, holidays };
    const found =
      when?.times && !when.cycle ? resolve({ day: { kind: "relative", days: 0 }, ...when }, moment) : undefined;
    return found?.kind === "time"
      ? [planner("plan", { todos: [{ id, at: instantText(found.first, turn.zone) }] })]
      : undefined;
  };
}

const answersNudge: Rule = async (turn, text, db) => {
  const verb = readVerb(text, "ping", true)?.verb;
  const as = /^(\+ ?15( ?m(in)?s?|分钟)?|15 more min(ute)?s|(再|加|延长)15分钟)$/.test(bare(text))
    ? "longer"
    : verb === "done" || verb === "skip"
      ? verb
      : undefined;
  const id = as && (await subjectsInHand(turn, db)).find(({ kind }) => kind === BLOCK)?.id;
  return as && id ? [markBlock(id, as)] : undefined;
};

const MEETING_RUNS_ON =
  /^(?:the |my |this )?meeting (?:is |was |got |has been )?(?:extended|overran|(?:ran|running|runs|went) (?:over|late|long))(?: by)? (.+)$|^(?:the |my |this )?meeting (?:is running|ran|runs|went) (.+) (?:over|late|long)$|^(?:这个)?(?:会议?|开会)(?:要|又)?(?:延长|延时|超时|拖堂|多开|拖)了?(.+?)了?$/;
const RUNS_LATE =
  /^(?:i'm |i am |everything is |all tasks are )?(?:running )?(.+) (?:late|behind)$|^(?:everything|(?:all |my |morning )*tasks) (?:is |are )?(?:delayed|slipped|pushed back)(?: by)? (.+)$|^(?:今天|上午|下午|所有|全部|的)*(?:任务|工作|计划|进度|整体|全部|都)+(?:延期|延迟|推迟|延后|顺延|晚了|落后)了?(.+?)了?$/;

const reportsDelay: Rule = (_turn, text) => {
  const [longer, later] = [MEETING_RUNS_ON, RUNS_LATE].map((pattern) => minutesIn(group(pattern, text) ?? ""));
  if (longer) return [raiseEvent({ event_type: "meeting_extended", extra_minutes: longer })];
  return later ? [raiseEvent({ event_type: "tasks_delayed", minutes: later })] : undefined;
};

const asksForNote: Rule = async (turn, text, db) => {
  if (
    !/^(?:跟|和|给|通知|告诉).{1,20}(?:改期|改时间|换个?时间)$|^(?:tell|ask|message|email) .{1,40}(?:reschedule|move)(?: it)?$/.test(
      bare(text),
    )
  )
    return undefined;
  const note = (await subjectsInHand(turn, db)).find(({ kind }) => kind === CONFLICT)?.data;
  return note ? [planner("draft_note", note)] : undefined;
};

const BRIEF_WORD = "(?:(?:a |the |my )?(?:morning|daily) (?:brief(?:ing)?|summary|agenda)s?|早报|晨报|每日简报)";
const WANTS_BRIEF = new RegExp(
  `^${PLEASE}(.*?)(?:(?:send|give) me |(?:给我)?(?:发|推送)(?:一?[份个下])?)${BRIEF_WORD}(.*)$`,
);
const STOPS_BRIEF = new RegExp(
  `^(?:(?:stop|cancel|no more|turn off) (?:sending )?|别发|不要发?|取消|关闭|停止)${BRIEF_WORD}了?$`,
);
const NOT_AT_WEEKENDS =
  /^周末(?:就)?(?:别|不要|不用|不)再?发(早报)?了?$|^(?:not|no|skip)( briefs?)?(?: on| at)?(?: the)? weekends?$|^weekdays only$/;

const setsBrief: Rule = async (turn, text, db) => {
  const said = bare(text);
  if (STOPS_BRIEF.test(said)) return [changeProfile({ morning_brief: false })];
  const weekends = NOT_AT_WEEKENDS.exec(said);
  if (weekends && (weekends[1] || weekends[2] || (await subjectsInHand(turn, db)).some(({ kind }) => kind === BRIEF))) {
    const days = (await findDesk(db, turn.person.id))?.brief?.days.filter((day) => day <= 5);
    return days && [changeProfile({ morning_brief: days.length > 0 && { days } })];
  }
  const named = WANTS_BRIEF.exec(said)?.slice(1).join(" ").trim();
  const when = named ? wholeTime(named) : named === "" ? {} : undefined;
  if (!when || when.day || when.delay) return undefined;
  const [seconds = 0] = when.times ? timesOfDay({ hint: "morning", ...when }) : [8 * 3600];
  const days = when.cycle?.weekdays ?? (when.cycle?.workdays ? [1, 2, 3, 4, 5] : [1, 2, 3, 4, 5, 6, 7]);
  return [changeProfile({ morning_brief: { time: new Date(seconds * 1000).toISOString().slice(11, 16), days } })];
};

export function plannerTalk(config: Config, hasModel: boolean): Rule[] {
  return [
    answersNudge,
    usesDefaults(config),
    asksToPlan(hasModel),
    asksForAgenda,
    changesDraft(config),
    reportsDelay,
    asksForNote,
    setsBrief,
  ];
}
