import { startBot } from "./bot.ts";
import { tool } from "./fake-model.ts";

export const planner = (name, args = {}) => tool(name, args, "PLANNER");
export const thu = (time) => `2026-03-12T${time}:00`;
export const event = (title, start, end, more = {}) => ({ title, start, end, ...more });

/** A bot whose user's zone is known, and whose model can be made to send one instruction. Drawing is slow, so by default its font is none. */
export async function startPlanner(options = {}) {
  const bot = await startBot({
    ...options,
    env: { ...(!options.pictures && { FONT_FILE: "LICENSE" }), ...options.env },
  });
  await bot.command("timezone", "Shanghai");
  const rows = (text) => bot.query(text.replace(/@(\w+)/g, `to_char("$1" at time zone 'Asia/Shanghai', 'DD HH24:MI')`));
  return Object.assign(bot, {
    async ask(text, instruction, where?) {
      bot.model.script = () => instruction;
      return bot.say(text, where);
    },
    async add(...events) {
      for (const one of events) await bot.ask("put that in my calendar", planner("update_calendar_event", one));
    },
    idOf: async (title) =>
      `event_${(await bot.query(`select id from events where title = '${title}' and status = 'active'`))[0].id}`,
    /** As "title day start-end". */
    events: async () =>
      (await rows(`select title, @start as s, @end as e from events where status = 'active' order by start, id`)).map(
        line,
      ),
    blocks: async () =>
      (
        await rows(
          `select title, @start as s, @end as e from blocks b join todos t on t.id = todo_id where b.status = 'planned' order by start`,
        )
      ).map(line),
    state: async () => (await bot.query("select state from desks"))[0].state,
  });
}

const line = ({ title, s, e }) => `${title} ${s}-${e.slice(3)}`;

/** The lines of a card's timeline, with minutes after midnight. */
export function timelineOf({ text }) {
  return [...text.matchAll(/^(\d\d):(\d\d)–(\d\d):(\d\d) (P\d|--) (.+?)(?: \d+\/\d+)?(?: · (.+))?$/gm)].map(
    ([, h, m, hh, mm, priority, title, status]) => ({
      title,
      priority,
      status,
      start: h * 60 + Number(m),
      end: hh * 60 + Number(mm),
    }),
  );
}
