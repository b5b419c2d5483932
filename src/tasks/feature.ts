import type { Feature, FeatureParts } from "../engine/feature.ts";
import { tell } from "../engine/user.ts";
import { onlineWatcher } from "./clearing.ts";
import type { Collaborators, Config, Limits } from "./config.ts";
import { tasksContext } from "./context.ts";
import { createErrands } from "./errands.ts";
import { schedulerGuide } from "./guide.ts";
import { tasksKeeper } from "./keeper.ts";
import { showList } from "./listing.ts";
import { answersReminder, asksForList, namesReminder } from "./manage-rules.ts";
import { pingWatcher } from "./pings.ts";
import { pruneTasks } from "./queries.ts";
import { scheduler } from "./recipient.ts";
import { answersWhen, asksForReminder, editsRequest, pastesTasks } from "./request-rules.ts";
import { taskTimer } from "./timer.ts";

export function tasksFeature(
  parts: FeatureParts,
  limits: Limits,
  { listeners, probes, actors }: Collaborators,
): Feature {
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
    context: (turn, db) => tasksContext(turn, db, config),
    timers: [taskTimer(config, errands, log)],
    watchers: [pingWatcher(config), onlineWatcher],
    start: errands.start,
    keeper: tasksKeeper,
    prune: pruneTasks,
  };
}
