import type { Feature, FeatureParts } from "../engine/feature.ts";
import { subjectInHand } from "../engine/subjects.ts";
import { tell } from "../engine/user.ts";
import { onlineWatcher } from "./clearing.ts";
import type { Config, Limits, Outside } from "./config.ts";
import { createErrands } from "./errands.ts";
import { awaitedEvents } from "./events.ts";
import { schedulerGuide } from "./guide.ts";
import { tasksKeeper } from "./keeper.ts";
import { forModel, showList } from "./listing.ts";
import { answersReminder, asksForList, namesReminder } from "./manage-rules.ts";
import { pingWatcher } from "./pings.ts";
import { findTask, openTasks, pruneTasks } from "./queries.ts";
import { scheduler } from "./recipient.ts";
import { answersWhen, asksForReminder, editsRequest, pastesTasks } from "./request-rules.ts";
import { taskTimer } from "./timer.ts";
import { TASK } from "./verbs.ts";

const TASKS_IN_CONTEXT = 10;
const SCRIPTS_IN_CONTEXT = 30;

export function tasksFeature(parts: FeatureParts, limits: Limits, { listeners, probes, actors }: Outside): Feature {
  const { settings, log } = parts;
  const config: Config = { ...limits, actors, hasModel: settings.OPENAI_MODEL !== undefined };
  const errands = createErrands(parts, config, probes);
  return {
    recipients: [scheduler(config, listeners, schedulerGuide(settings))],
    commands: [
      {
        name: "remind",
        describe: (words) => words.menu.remind,
        argument: (words) => words.menu.remindArgument,
        read: (turn, rest, db) =>
          rest || turn.message?.replyTo
            ? asksForReminder(config, true)(turn, rest, db)
            : [tell(turn.words.tasks.remindUsage)],
      },
      { name: "list", describe: (words) => words.menu.list, read: () => [showList()] },
    ],
    rules: [pastesTasks, answersWhen, answersReminder, asksForList, asksForReminder(config), namesReminder(config)],
    onEdit: editsRequest(config),
    async context(turn, db) {
      const open = await openTasks(db, turn, TASKS_IN_CONTEXT + 1);
      const subject = await subjectInHand(turn, db, TASK);
      const inHand = subject?.id === undefined ? undefined : await findTask(db, subject.id);
      return {
        user_info_to_be_replied: {
          implicit_reminders: turn.chat.groupId === null && turn.person.implicitReminders,
          next_tasks: open.slice(0, TASKS_IN_CONTEXT).map((item) => forModel(item, turn)),
          more_tasks: open.length > TASKS_IN_CONTEXT || undefined,
          awaited_events: open.length > 0 ? await awaitedEvents(db, turn) : undefined,
          scripts: turn.person.role === "owner" ? actors.scripts?.names().slice(0, SCRIPTS_IN_CONTEXT) : undefined,
          task_last_spoken_of: inHand?.personId === turn.person.id ? inHand.taskId : undefined,
        },
      };
    },
    timers: [taskTimer(config, errands, log)],
    watchers: [pingWatcher(config), onlineWatcher],
    start: errands.start,
    keeper: tasksKeeper,
    prune: pruneTasks,
  };
}
