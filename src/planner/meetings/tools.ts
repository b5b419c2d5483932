import { and, eq } from "drizzle-orm";
import { z } from "zod";
import { bold, clip } from "../../chat/card.ts";
import { ANY_ORIGIN, CODE_ONLY, defineTool, type Tool } from "../../engine/feature.ts";
import { Refusal } from "../../engine/refusal.ts";
import { only } from "../../store/database.ts";
import { overlaps } from "../../time/intervals.ts";
import { instantText } from "../../time/wall.ts";
import { type Config, planner } from "../config.ts";
import { weekAt } from "../days.ts";
import { spanText } from "../describe.ts";
import { openDesk } from "../desk.ts";
import { readPeriod } from "../drafts/reading.ts";
import { eventFrom } from "../events/fields.ts";
import { Revisions } from "../revisions.ts";
import { timeSchema } from "../shapes.ts";
import { DEFAULT_PROFILE } from "../solver/problem.ts";
import { pollMembers, polls } from "../tables.ts";

import { attendee, join, pollOf, showSlots } from "./poll.ts";

const slotSchema = z.object({ start: z.number(), end: z.number() });

export function meetingTools(config: Config): Tool[] {
  return [
    defineTool({
      name: "find_meeting",
      description: "In a group: finds a time for those who join.",
      schema: z.object({
        minutes: z.int().min(5).max(480),
        from: timeSchema.optional(),
        to: timeSchema.optional(),
        wishes: z.string().max(600).default("").describe('such as "not Friday, preferably mornings"'),
      }),
      origins: ANY_ORIGIN,
      async run(round, { minutes, wishes, ...given }) {
        const { tx, chat, person, zone, now } = round;
        if (chat.groupId === null) throw new Refusal((words) => words.planner.meeting.groupsOnly);
        const clockwork = { zone, profile: DEFAULT_PROFILE };
        const { start, end } = readPeriod(given, clockwork, weekAt(now, clockwork));
        if (end <= now) throw new Refusal((words) => words.planner.periodOver);
        const poll = only(
          await tx
            .insert(polls)
            .values({ chatId: chat.id, personId: person.id, minutes, period: { start, end }, zone, madeAt: now })
            .returning(),
        );
        await showSlots(round, poll, config, await join(round, poll, wishes));
      },
    }),
    defineTool({
      name: "join_meeting",
      schema: z.object({ id: z.number(), wishes: z.string().default("") }),
      origins: CODE_ONLY,
      async run(round, { id, wishes }) {
        const poll = await pollOf(round, id);
        const isMember =
          (await round.tx.$count(
            pollMembers,
            and(eq(pollMembers.pollId, id), eq(pollMembers.personId, round.person.id)),
          )) > 0;
        // Only the button is consent.
        if (!isMember && round.origin !== "button") throw new Refusal((words) => words.planner.meeting.joinFirst);
        await showSlots(round, poll, config, await join(round, poll, wishes));
      },
    }),
    defineTool({
      name: "pick_slot",
      schema: slotSchema.extend({ id: z.number() }),
      origins: ["button"],
      async run(round, { id, ...slot }) {
        const poll = await pollOf(round, id);
        const { meeting } = round.words.planner;
        const members = await round.tx
          .select()
          .from(pollMembers)
          .where(eq(pollMembers.pollId, id))
          .orderBy(pollMembers.id);
        let holds =
          slot.start > round.now &&
          !members.some(({ wishes }) =>
            wishes.some(({ limits }) => limits.some(({ avoid }) => avoid.some((time) => overlaps(time, slot)))),
          );
        for (const { personId } of members)
          holds &&= !(await attendee(round, personId, slot, config)).busy.some((time) => overlaps(time, slot));
        if (!holds) return showSlots(round, poll, config, [meeting.noLongerFree]);
        const attendees = members.map(({ name }) => clip(name, 24));
        round.say({
          lines: [
            [bold(meeting.agreed(spanText(slot, { ...round, zone: poll.zone }), poll.zone))],
            attendees.join(round.words.and),
          ],
          actions: [
            [
              {
                label: meeting.addToMine,
                forAnyone: true,
                instructions: [planner("add_meeting", { ...slot, attendees })],
              },
            ],
          ],
        });
      },
    }),
    defineTool({
      name: "add_meeting",
      schema: slotSchema.extend({ attendees: z.array(z.string()) }),
      origins: ["button"],
      async run(round, { attendees, ...slot }) {
        const { meeting } = round.words.planner;
        await openDesk(round);
        if ((await attendee(round, round.person.id, slot, config)).busy.some((time) => overlaps(time, slot)))
          throw new Refusal(({ planner: said }) => said.meeting.busyThen);
        const revisions = new Revisions(round);
        const given = {
          title: meeting.name,
          attendees,
          start: instantText(slot.start, "UTC"),
          end: instantText(slot.end, "UTC"),
        };
        await revisions.add("event", eventFrom(given, round, config.holidays));
        round.say({
          lines: [
            meeting.added(clip(round.account.name, 24)),
            ...(round.person.homeChatId === null ? [meeting.noPing] : []),
          ],
          undo: revisions.undo(meeting.name),
        });
      },
    }),
  ];
}
