import type { Feature, FeatureParts } from "../engine/feature.ts";
import { subjectsInHand } from "../engine/subjects.ts";
import { tell } from "../engine/user.ts";
import type { Config, Outside } from "./config.ts";
import { taskTimer } from "./firing.ts";
import { tasksKeeper } from "./keeper.ts";
import { forModel, showList } from "./listing.ts";
import { answersReminder, asksForList, namesReminder } from "./manage-rules.ts";
import { pingWatcher } from "./pings.ts";
import { findTask, openTasks, pruneTasks } from "./queries.ts";
import { scheduler } from "./recipient.ts";
import { answersWhen, asksForReminder, editsRequest, pastesTasks } from "./request-rules.ts";

const TASKS_IN_CONTEXT = 10;

export function tasksFeature({ log }: FeatureParts, config: Config, { listeners }: Outside): Feature {
  return {
    recipients: [scheduler(config, listeners)],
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
      const subject = (await subjectsInHand(turn, db)).find(({ kind }) => kind === "task");
      const inHand = subject?.id === undefined ? undefined : await findTask(db, subject.id);
      return {
        user_info_to_be_replied: {
          implicit_reminders: turn.chat.groupId === null && turn.person.implicitReminders,
          next_tasks: open.slice(0, TASKS_IN_CONTEXT).map((item) => forModel(item, turn)),
          more_tasks: open.length > TASKS_IN_CONTEXT || undefined,
          task_last_spoken_of: inHand?.personId === turn.person.id ? inHand.taskId : undefined,
        },
      };
    },
    timers: [taskTimer(config, log)],
    watchers: [pingWatcher(config)],
    keeper: tasksKeeper,
    prune: pruneTasks,
  };
}
