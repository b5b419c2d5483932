import { plainText, spansOf } from "../chat/card.ts";
import { enqueue, REPLY_PRIORITY } from "../chat/outbox.ts";
import type { Watch } from "../chat/tables.ts";
import { recordMessage } from "../chat/transcript.ts";
import type { Words } from "../locale/words.ts";
import { storable } from "../runtime/json.ts";
import type { Db } from "../store/database.ts";
import type { Chat } from "../store/tables.ts";
import { storeButtons, undoAction } from "./buttons.ts";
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
export function joinReplies(replies: Reply[]): Reply {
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

/** The one way out: stores a message's buttons, records it in the transcript and queues it. */
export async function post(
  tx: Db,
  to: Addressee,
  given: Reply,
  sending: { priority?: number; watch?: Watch } = {},
): Promise<void> {
  const reply = storable(given);
  const spans = spansOf([...reply.lines, ...(reply.footnote ? [[{ text: reply.footnote, italic: true }]] : [])]);
  const scope = { personId: to.person.id, chatId: to.chat.id };
  const messageId = reply.offRecord
    ? undefined
    : await recordMessage(tx, {
        ...scope,
        role: "bot",
        text: plainText(spans),
        at: to.now,
        subjects: reply.subjects,
        routine: !reply.spoken,
      });
  const undo = reply.undo?.length ? [[undoAction(to.words, reply.undo)]] : [];
  const actions = [...undo, ...(reply.actions ?? [])].filter((row) => row.length > 0).slice(0, MAX_ROWS);
  const buttons = await storeButtons(tx, { ...scope, messageId }, actions, to.now);
  await enqueue(tx, to.chat, {
    personId: to.person.id,
    card: { spans, buttons, ...(reply.files?.length && { files: reply.files }) },
    messageId,
    priority: REPLY_PRIORITY,
    ...sending,
  });
}
