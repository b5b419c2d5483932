// One turn, from an arrival to its committed rounds: gate, then button, command or rule, and only then the model.
import { eq } from "drizzle-orm";
import type { Outcome, Text } from "../chat/adapter.ts";
import type { TurnRunner } from "../chat/dispatcher.ts";
import type { Arrival } from "../chat/inbox.ts";
import { findMessage } from "../chat/transcript.ts";
import { languageOfText, wordsFor } from "../locale/words.ts";
import { type Clock, pause } from "../runtime/clock.ts";
import type { Settings } from "../runtime/settings.ts";
import { type Db, only } from "../store/database.ts";
import { type Account, type Chat, people } from "../store/tables.ts";
import { pressedButton, typedButton } from "./buttons.ts";
import { parseCommand } from "./commands.ts";
import { committer } from "./commit.ts";
import type { Feature, Gate, Instruction, Rule, Turn } from "./feature.ts";
import type { Model } from "./model.ts";
import { type LoopParts, runModelLoop } from "./model-loop.ts";
import { post } from "./post.ts";
import { systemPrompt } from "./prompt.ts";
import { Refusal } from "./refusal.ts";
import { roundsOf } from "./rounds.ts";
import { tell, userRecipient } from "./user.ts";

export interface EngineParts {
  db: Db;
  features: Feature[];
  gate: Gate;
  model?: Model;
  settings: Settings;
  clock: Clock;
  typing(chat: Chat): Promise<void>;
  privateChat(account: Account): Promise<Chat>;
}

/** How one turn commits its rounds, and when it must stop. */
type Way = Pick<LoopParts, "commit" | "rounds" | "signal">;

/** Telegram's sign lasts five seconds. */
const TYPING_EVERY_MS = 4000;

export function createEngine(parts: EngineParts): TurnRunner {
  const { db, features, model, settings, clock } = parts;
  const recipients = [userRecipient(parts.privateChat), ...features.flatMap((feature) => feature.recipients ?? [])];
  const commands = features.flatMap((feature) => feature.commands ?? []);
  const rules = features.flatMap((feature) => feature.rules ?? []);
  const system = systemPrompt(recipients);

  function openTurn({ id, person, account, chat, sentAt, content }: Arrival): Turn {
    const message = content.kind === "text" ? content : undefined;
    const written = message && !message.forwarded && !person.languageFixed ? languageOfText(message.text) : undefined;
    const zone = person.zone ?? settings.DEFAULT_TIMEZONE;
    const words = wordsFor(written ?? person.language);
    return {
      arrivalId: id,
      person,
      account,
      chat,
      isAdmin: content.byAdmin === true,
      zone,
      words,
      now: clock.now(),
      sentAt,
      isPress: content.kind === "press",
      message,
      seen: new Map(),
    };
  }

  async function readByRules(turn: Turn, text: string): Promise<Instruction[] | undefined> {
    const line = parseCommand(text);
    if (!line) return firstReading(rules, turn, text);
    const command = commands.find(({ name }) => name === line.name);
    return command ? command.read(turn, line.rest, db) : [tell(turn.words.engine.unknownCommand)];
  }

  async function firstReading(readers: Rule[], turn: Turn, text: string): Promise<Instruction[] | undefined> {
    for (const read of readers) {
      const instructions = await read(turn, text, db);
      if (instructions) return instructions;
    }
    return undefined;
  }

  /** Platforms also report an edit when only a link's preview has changed. */
  async function readEdit(turn: Turn, { messageId, text }: Text): Promise<Instruction[]> {
    if ((await findMessage(db, turn.chat.id, messageId))?.text === text) return [];
    return (
      (await firstReading(
        features.flatMap((feature) => feature.onEdit ?? []),
        turn,
        text,
      )) ?? []
    );
  }

  async function showTyping(chat: Chat, until: AbortSignal): Promise<void> {
    while (!until.aborted)
      await Promise.all([parts.typing(chat).catch(() => undefined), pause(TYPING_EVERY_MS, until)]);
  }

  async function askModel(turn: Turn, way: Way, progress?: unknown): Promise<Outcome> {
    const { engine } = turn.words;
    if (!model) return way.rounds.carryOut([tell(`${engine.noModel}\n${engine.stillWorks}`)]);
    async function refresh(): Promise<void> {
      turn.person = only(await db.select().from(people).where(eq(people.id, turn.person.id)));
      turn.zone = turn.person.zone ?? settings.DEFAULT_TIMEZONE;
      turn.now = clock.now();
    }
    const answered = new AbortController();
    void showTyping(turn.chat, answered.signal);
    try {
      await runModelLoop({ db, model, system, recipients, features, refresh, ...way }, turn, progress);
    } finally {
      answered.abort();
    }
    for (const feature of features) await feature.afterModel?.(turn, db);
    return {};
  }

  async function answer({ content, commits, progress }: Arrival, turn: Turn, way: Way): Promise<Outcome> {
    const { engine } = turn.words;
    const { carryOut, resume } = way.rounds;
    if (turn.message?.replyTo) turn.repliedTo = await findMessage(db, turn.chat.id, turn.message.replyTo.messageId);
    if (commits > 0) {
      const ofModel = await resume(progress);
      return ofModel ? askModel(turn, way, ofModel) : {};
    }
    if (content.kind === "unreadable") return carryOut([tell(engine.unreadable[content.why])]);
    if (content.kind === "press") {
      const button = await pressedButton(db, turn, content.buttonId);
      return typeof button === "string"
        ? way.commit(async () => ({ notice: button }))
        : carryOut(button.instructions, button);
    }
    if (content.edited) return carryOut(await readEdit(turn, content));
    if (content.forwarded) return carryOut([tell(engine.forwarded)]);
    const button = await typedButton(db, turn, content.text);
    const instructions = button?.instructions ?? (await readByRules(turn, content.text));
    return instructions ? carryOut(instructions, button) : askModel(turn, way);
  }

  /** What is done in place of an answer, for a stranger or an oversized message. Their text is not kept. */
  async function turnAway(turn: Turn): Promise<Instruction[] | undefined> {
    const text = turn.message?.text ?? "";
    const limit = settings.MAX_MESSAGE_CHARS;
    return (
      (await parts.gate(turn, text, db)) ??
      ([...text].length > limit ? [tell(turn.words.engine.tooLong(limit))] : undefined)
    );
  }

  return {
    async run(arrival, signal) {
      const turn = openTurn(arrival);
      const instead = await turnAway(turn);
      const named = parseCommand(turn.message?.text ?? "")?.name;
      const commit = committer(db, arrival, turn, !instead && !commands.find(({ name }) => name === named)?.offRecord);
      const rounds = roundsOf(db, recipients, turn, commit);
      try {
        return await (instead ? rounds.carryOut(instead) : answer(arrival, turn, { commit, rounds, signal }));
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        return rounds.carryOut([tell(error.explain(turn.words))]);
      }
    },
    async giveUp(arrival) {
      const turn = openTurn(arrival);
      await committer(db, arrival, turn, false)((tx) => post(tx, turn, { lines: [turn.words.engine.failed] }));
      return {};
    },
  };
}
