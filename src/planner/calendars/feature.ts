// Joins connected calendars to the planner.
import { findAccess } from "../../calendar/addresses.ts";
import { calendarKeeper, pruneCalendars } from "../../calendar/keeper.ts";
import { calendarsOf } from "../../calendar/queries.ts";
import type { Calendar } from "../../calendar/tables.ts";
import type { Reader } from "../../engine/dates.ts";
import type { Feature, FeatureParts, Rule, Turn } from "../../engine/feature.ts";
import type { Db } from "../../store/database.ts";
import { localText } from "../../time/wall.ts";
import { troubleLines, unreadLine } from "./cards.ts";
import { exportTools } from "./exporting.ts";
import { importTools } from "./importing.ts";
import { CALENDARS } from "./instructions.ts";
import { managingTools } from "./managing.ts";
import { feedText } from "./publishing.ts";
import { readAddress, readCommand, readDocument, readReply } from "./rules.ts";
import { Syncer } from "./syncing.ts";

export interface Calendars {
  feature: Feature;
  /** Refreshes a person's calendars before planning, and says which could not be read. Never rejects. */
  freshen(turn: Turn): Promise<string[]>;
  /** The ICS text of the feed with this secret, if there is one. */
  feed(secret: string): Promise<string | undefined>;
  /** Its share of `/calendar`. */
  command: Rule;
  /** Says which calendars could not be read the last time, and how old their copies are. */
  unread(db: Db, personId: number, reader: Reader): Promise<string[]>;
  /** Says why one cannot be read or written. */
  troubles(calendar: Calendar, reader: Reader): string[];
}

export async function connectCalendars(parts: FeatureParts): Promise<Calendars> {
  const { store, settings, clock, log } = parts;
  const syncer = new Syncer(parts);

  async function unread(db: Db, personId: number, reader: Reader, late: Calendar[] = []): Promise<string[]> {
    return (await calendarsOf(db, personId)).flatMap((calendar) => {
      const why = calendar.trouble ?? (late.some(({ id }) => id === calendar.id) ? "slow" : undefined);
      return why ? [unreadLine(calendar, why, reader, settings)] : [];
    });
  }

  async function readBeforePlanning(turn: Turn): Promise<string[]> {
    try {
      return await unread(store.db, turn.person.id, turn, await syncer.readNow(turn, settings.LOOKUP_TIMEOUT_MS));
    } catch (err) {
      log.error({ err, personId: turn.person.id }, "calendars were not refreshed");
      return [turn.words.calendar.notRefreshed];
    }
  }
  /** A turn may solve more than once. */
  const freshened = new WeakMap<Turn, Promise<string[]>>();

  const feature: Feature = {
    recipients: [
      {
        id: CALENDARS,
        type: "SystemTool",
        name: "Calendars",
        tools: [...importTools(syncer), ...managingTools(syncer), ...exportTools(syncer)],
      },
    ],
    rules: [readReply],
    onDocument: readDocument,
    holdsSecret: (text) => findAccess(text) !== undefined,
    onSecret: (turn) => readAddress(turn, syncer),
    async context({ chat, person, zone }, db) {
      const stale = chat.groupId === null ? (await calendarsOf(db, person.id)).filter(({ trouble }) => trouble) : [];
      if (stale.length === 0) return {};
      const since = localText(Math.min(...stale.map(({ readAt }) => readAt)), zone);
      return {
        user_info_to_be_replied: { calendar_warning: `Unreadable since ${since}: free time is unknown. Say so.` },
      };
    },
    start: async () => () => syncer.stop(),
    keeper: calendarKeeper,
    timers: [syncer],
    prune: pruneCalendars,
  };

  return {
    feature,
    freshen(turn) {
      const notes = freshened.get(turn) ?? readBeforePlanning(turn);
      freshened.set(turn, notes);
      return notes;
    },
    feed: (secret) => feedText(store.db, secret, clock.now()),
    command: readCommand,
    unread,
    troubles: (calendar, reader) => troubleLines(calendar, reader, settings),
  };
}
