import { plainText, spansOf } from "../chat/card.ts";
import { enqueue, replyPriority } from "../chat/outbox.ts";
import type { Watch } from "../chat/tables.ts";
import { recordMessages } from "../chat/transcript.ts";
import type { Words } from "../locale/words.ts";
import { storable } from "../runtime/json.ts";
import type { Db } from "../store/database.ts";
import type { Chat } from "../store/tables.ts";
import { buttonsFor, storeButtons, undoAction } from "./buttons.ts";
import type { Action, Reply } from "./feature.ts";

export interface Addressee {
  person: { id: number };
  chat: Chat;
  words: Words;
  now: number;
}

/** What Discord allows, and enough for a phone. */
const MAX_ROWS = 5;

/** Joins all that a round says into one message, with one Undo for all its changes. */
function joinReplies(replies: Reply[]): Reply {
  const rows = new Map<string, Action[]>();
  for (const row of replies.flatMap((reply) => reply.actions ?? [])) rows.set(JSON.stringify(row), row);
  return {
    lines: replies
      .filter(({ lines }) => lines.length > 0)
      .flatMap(({ lines }, index) => (index > 0 ? ["", ...lines] : lines)),
    footnote: replies.find(({ footnote }) => footnote)?.footnote,
    actions: [...rows.values()],
    subjects: replies.flatMap((reply) => reply.subjects ?? []),
    undo: replies.toReversed().flatMap((reply) => reply.undo ?? []),
    offRecord: replies.some((reply) => reply.offRecord),
    spoken: replies.some((reply) => reply.spoken),
    files: replies.flatMap((reply) => reply.files ?? []),
  };
}

const asksConfirm = ({ actions = [] }: Reply): boolean => actions.flat().some(({ group }) => group === "confirm");

/** One message, except that each further thing to confirm gets its own: two such buttons could not be told apart. */
export function messagesOf(replies: Reply[]): Reply[] {
  const apart = replies.filter(asksConfirm).slice(1);
  return replies.length === 0 ? [] : [joinReplies(replies.filter((reply) => !apart.includes(reply))), ...apart];
}

export interface Letter {
  to: Addressee;
  reply: Reply;
  priority: number;
  watch?: Watch;
}

/** The one way out: records messages in the transcript, stores their buttons and queues them, in three statements. */
export async function postAll(tx: Db, letters: Letter[]): Promise<void> {
  const written = letters.map(({ to, reply: given, ...sending }) => {
    const reply = storable(given);
    const spans = spansOf([...reply.lines, ...(reply.footnote ? [[{ text: reply.footnote, italic: true }]] : [])]);
    return { to, reply, sending, spans, scope: { personId: to.person.id, chatId: to.chat.id } };
  });
  const onRecord = written.filter(({ reply }) => !reply.offRecord);
  const ids = await recordMessages(
    tx,
    onRecord.map(({ to, reply, spans, scope }) => ({
      ...scope,
      role: "bot",
      text: plainText(spans),
      at: to.now,
      subjects: reply.subjects,
      routine: !reply.spoken,
    })),
  );
  const messageIds = new Map(onRecord.map((letter, index) => [letter, ids[index]]));
  const queued = written.map((letter) => {
    const { to, reply, sending, spans } = letter;
    const scope = { ...letter.scope, messageId: messageIds.get(letter) };
    const undo = reply.undo?.length ? [[undoAction(to.words, reply.undo)]] : [];
    const actions = [...undo, ...(reply.actions ?? [])].filter((row) => row.length > 0).slice(0, MAX_ROWS);
    const { stored, shown } = buttonsFor(scope, actions, to.now);
    const card = { spans, buttons: shown, ...(reply.files?.length && { files: reply.files }) };
    const { priority, watch } = sending;
    return { stored, row: { ...scope, platform: to.chat.platform, card, priority, watch, queuedAt: to.now } };
  });
  const [buttons, rows] = [queued.flatMap(({ stored }) => stored), queued.map(({ row }) => row)];
  await Promise.all([storeButtons(tx, buttons), enqueue(tx, rows)]);
}

/** Without a priority it goes as a reply. */
export async function post(
  tx: Db,
  to: Addressee,
  reply: Reply,
  { priority, watch }: Partial<Pick<Letter, "priority" | "watch">> = {},
): Promise<void> {
  await postAll(tx, [{ to, reply, watch, priority: priority ?? (await replyPriority(tx, to.chat, to.person.id)) }]);
}
