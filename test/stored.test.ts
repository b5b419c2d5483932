// test/stored holds a backup that each released format wrote. Every later version must open them all, so none is ever edited.
import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { restoreBackup, writeBackup } from "../src/store/backup.ts";
import { shared, startBot } from "./support/bot.ts";

const linesOf = (name) => readFileSync(`test/stored/${name}`, "utf8").trim().split("\n");

async function* inTurn(lines) {
  yield* lines;
}

function tablesIn(lines) {
  const tables = {};
  let rows;
  for (const item of lines.map((line) => JSON.parse(line))) {
    if (item.table) rows = tables[item.table] = [];
    else if (Array.isArray(item)) rows.push(item[0]);
  }
  return tables;
}

async function startFrom(name) {
  const { db } = shared.store;
  let migrated = "";
  const bot = await startBot({
    also: "discord",
    now: "2026-03-11T10:30",
    env: { FONT_FILE: "LICENSE" },
    async prepare() {
      await restoreBackup(db, inTurn(linesOf(name)));
      await writeBackup(db, async (lines) => {
        migrated += lines;
      });
      // The loopback server numbers its updates from the start again.
      await db.execute("delete from inbox");
    },
  });
  const [stored, opened] = [tablesIn(linesOf(name)), tablesIn(migrated.trim().split("\n"))];
  const press = (pattern) => {
    const { key } = stored.buttons.findLast(({ instructions }) => pattern.test(JSON.stringify(instructions)));
    return bot.one(bot.fake.press({ raw: { message_id: 1, chat: { id: 1, type: "private" } } }, key, 1));
  };
  return { bot, stored, opened, press };
}

test.each(readdirSync("test/stored"))("%s opens with every row and value that it held", async (name) => {
  const { stored, opened } = await startFrom(name);
  for (const [table, rows] of Object.entries(stored)) {
    expect(opened[table]).toHaveLength(rows.length);
    expect(opened[table]).toEqual(expect.arrayContaining(rows.map((row) => expect.objectContaining(row))));
  }
});

test.each(readdirSync("test/stored"))(
  "what %s held still works: queue, buttons, memory, plan and pings",
  async (name) => {
    const { bot, press } = await startFrom(name);
    expect((await bot.settle())[0].text).toContain("Reminder set: call mum");
    expect((await press(/"verb":"done"/)).text).toContain("stretch");
    expect((await press(/"apply"/)).text).toContain("Plan saved for Fri 13 Mar");
    expect((await bot.command("memory")).text).toContain("my locker is 42");
    expect((await bot.command("memory", "flight")).text).toContain("check in for the flight");
    expect((await bot.say("remind me at 7pm to cook")).text).toContain("19:00");
    expect(await bot.textsAt("2026-03-11T18:00")).toEqual(["⏰ call mum"]);
    await bot.at("2026-03-11T19:00");
    expect(await bot.textsAt("2026-03-11T20:00")).toEqual(["⏰ 吃药"]);
    expect((await bot.textsAt("2026-03-12T09:00")).join()).toContain("write the report");
    await bot.at("2026-03-12T11:00");
    expect(await bot.other.settle()).toMatchObject([{ group: 1, pinged: ["100002"] }]);
  },
);
