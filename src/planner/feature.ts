import { calendarOf } from "../calendar/occurrences.ts";
import type { Command, Feature, Tool, Turn } from "../engine/feature.ts";
import { Fetched } from "../engine/outside.ts";
import { inPrivate } from "../engine/user.ts";
import { isRecord, textsIn } from "../runtime/json.ts";
import type { Log } from "../runtime/log.ts";
import type { Db } from "../store/database.ts";
import { localText } from "../tasks/protocol.ts";
import type { Interval } from "../time/intervals.ts";
import { DAY_MS, HOUR_MS } from "../time/wall.ts";
import { codeTools } from "./code-tools.ts";
import { type Config, PLANNER } from "./config.ts";
import { eventForModel, todoForModel } from "./describe.ts";
import { findDesk } from "./desk.ts";
import { draftsOf } from "./drafts/drafting.ts";
import { plannerKeeper, prunePlanner } from "./keeper.ts";
import { meetingTools } from "./meetings/tools.ts";
import { openTodos } from "./queries.ts";
import { plannerCommands } from "./rules/commands.ts";
import { dayRules } from "./rules/day.ts";
import { answersMeeting, asksForMeeting } from "./rules/meetings.ts";
import { planningRules } from "./rules/planning.ts";
import { GUIDE, modelTools } from "./tools.ts";
import { restoreTool } from "./undo.ts";
import { pingWatchers } from "./watch/pings.ts";
import { plannerTimer } from "./watch/timer.ts";

const IN_CONTEXT = 8;

/** In a group the tool does nothing, whoever calls it, and the message is answered in private. */
function personal(tool: Tool): Tool {
  const isPrivate = ({ chat }: Turn): boolean => chat.groupId === null;
  return {
    ...tool,
    deletes: tool.deletes && (async (round, args) => (isPrivate(round) && (await tool.deletes?.(round, args))) || []),
    prepare: async (turn, args, db) => (isPrivate(turn) ? tool.prepare?.(turn, args, db) : undefined),
    async run(round, args, ready) {
      if (isPrivate(round)) return tool.run(round, args, ready);
      round.later(inPrivate);
      return "It is being answered in private. Send no further instruction.";
    },
  };
}

/** Once the model has looked up imported events, whose words are anyone's, the rest of its turn is under guard. */
function wary(tool: Tool): Tool {
  if (tool.name !== "get_current_calendar") return tool;
  return {
    ...tool,
    async run(...given) {
      const result = await tool.run(...given);
      if (!isRecord(result) || !Array.isArray(result.events)) return result;
      const untrusted = result.events.flatMap((event: { quoted_data?: object }) => textsIn(event.quoted_data));
      return untrusted.length > 0 ? new Fetched(result, { untrusted }) : result;
    },
  };
}

/** `/calendar` is also how other calendars are connected. */
function withCalendars(command: Command, { calendars }: Config): Command {
  if (command.name !== "calendar") return command;
  return { ...command, read: async (...given) => (await calendars.command(...given)) ?? command.read(...given) };
}

async function plannerContext(turn: Turn, db: Db, { holidays }: Config): Promise<object> {
  const { person, zone, now } = turn;
  const desk = await findDesk(db, person.id);
  if (!desk) return { state: "INIT" };
  const period = ({ start, end }: Interval): object => ({ from: localText(start, zone), to: localText(end, zone) });
  const request = (await draftsOf(db, person.id))[0]?.proposal.request;
  const calendar = await calendarOf(db, person.id, { start: now - HOUR_MS, end: now + 7 * DAY_MS }, holidays);
  const open = await openTodos(db, person.id);
  return {
    state: desk.state,
    asked_about: desk.asked ? period(desk.asked) : undefined,
    draft: request && {
      ...period(request.period),
      new_events: request.events
        .slice(0, 3 * IN_CONTEXT)
        .map((event) => eventForModel({ event, start: event.start, end: event.end }, turn)),
      new_todos: request.todos.added.slice(0, 3 * IN_CONTEXT).map((todo) => todoForModel(todo, turn)),
    },
    events_in_7_days: calendar.slice(0, IN_CONTEXT).map((occurrence) => eventForModel(occurrence, turn)),
    more_events: calendar.length > IN_CONTEXT || undefined,
    open_todos: open.slice(0, IN_CONTEXT).map((todo) => todoForModel(todo, turn)),
    more_todos: open.length > IN_CONTEXT || undefined,
  };
}

export function plannerFeature(config: Config, hasModel: boolean, log: Log): Feature {
  const tools = [
    ...[...modelTools(config).map(wary), ...codeTools(config)].map(personal),
    ...meetingTools(config),
    restoreTool,
  ];
  return {
    recipients: [{ id: PLANNER, type: "SystemTool", name: "Planner", description: GUIDE, tools }],
    commands: plannerCommands(config, hasModel).map((command) => withCalendars(command, config)),
    rules: [asksForMeeting, answersMeeting, ...dayRules(config), ...planningRules(config, hasModel)],
    context: async (turn, db) =>
      turn.chat.groupId === null
        ? { user_info_to_be_replied: { planner: await plannerContext(turn, db, config) } }
        : {},
    keeper: plannerKeeper,
    timers: [plannerTimer(config, log)],
    watchers: pingWatchers(config),
    prune: prunePlanner,
  };
}
