import type { Feature, Keeper, Rule } from "../engine/feature.ts";
import { tell } from "../engine/user.ts";
import type { Settings } from "../runtime/settings.ts";
import { type Access, accessTools, inviteCommand, pruneInvites } from "./access.ts";
import { linkCommand, linkTools, pruneLinkCodes, unlinkCommand } from "./link.ts";
import { asksForOwnData, ownDataCommands, ownDataTools } from "./own-data.ts";
import { settingsCommand, settingsTool } from "./preferences.ts";
import { PROFILE } from "./recipient-id.ts";
import { holdsToken, tokenCommand, tokenTool } from "./tokens.ts";
import { statesZone, timezoneCommand, type ZoneFollower, zoneTools } from "./zone.ts";

/** A bare mention of the bot arrives empty. */
const asksForHelp: Rule = ({ words }, text) =>
  /^(help|帮助|幫助|[?？])?$/i.test(text.trim()) ? [tell(words.help)] : undefined;

export function peopleFeature(
  access: Access,
  settings: Settings,
  zoneFollowers: ZoneFollower[],
  keepers: () => Keeper[],
): Feature {
  const tools = [
    ...zoneTools(zoneFollowers, settings.DEFAULT_TIMEZONE),
    ...accessTools(access),
    settingsTool,
    tokenTool(settings),
    ...linkTools(keepers),
    ...ownDataTools(keepers),
  ];
  return {
    recipients: [
      {
        id: PROFILE,
        type: "SystemTool",
        name: "The person's settings",
        description:
          "For language, quiet hours and implicit reminders, point to /settings; likewise /link, /export and /forgetme.",
        tools,
      },
    ],
    commands: [
      timezoneCommand,
      settingsCommand,
      linkCommand,
      unlinkCommand,
      ...ownDataCommands,
      inviteCommand,
      tokenCommand,
      { name: "help", describe: (words) => words.menu.help, read: ({ words }) => [tell(words.help)] },
      {
        name: "start",
        describe: (words) => words.menu.start,
        argument: (words) => words.menu.startArgument,
        offRecord: true,
        read: ({ words }) => [tell(words.welcome)],
      },
    ],
    holdsSecret: holdsToken,
    rules: [asksForHelp, statesZone, asksForOwnData],
    async prune(db, now) {
      await pruneInvites(db, now);
      await pruneLinkCodes(db, now);
    },
  };
}
