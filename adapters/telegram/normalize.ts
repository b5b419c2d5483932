// From an update to what the bot should answer, if anything. Pure.
import type { CallbackQuery, Message, Update, User, UserFromGetMe } from "grammy/types";
import {
  type Content,
  type Incoming,
  type Place,
  type Quote,
  type Sender,
  type Upload,
  uploadKind,
} from "../../src/chat/adapter.ts";

export interface Listener {
  me: UserFromGetMe;
  commands: string[];
  now: number;
}

const UNREADABLE = ["sticker", "video", "video_note", "animation", "contact", "poll", "dice", "location", "story"];

function filesOf({ photo, voice, audio, document, animation }: Message): Upload[] | undefined {
  // Each size of a photo is listed, the largest last. An animation is also given as a document.
  const file = animation ? undefined : (photo?.at(-1) ?? voice ?? audio ?? document);
  if (!file) return undefined;
  const named = audio ?? document;
  const mime = photo ? "image/jpeg" : (named?.mime_type ?? voice?.mime_type ?? (voice ? "audio/ogg" : ""));
  const name = named?.file_name ?? (photo ? "photo.jpg" : "voice.ogg");
  return [{ kind: uploadKind(mime), name, mime, bytes: file.file_size, ref: file.file_id }];
}

function placeOf(message: Pick<Message, "chat" | "is_topic_message" | "message_thread_id">): Place {
  const channel = String(message.chat.id);
  // `message_thread_id` also marks plain reply threads.
  return {
    channel,
    thread: message.is_topic_message ? String(message.message_thread_id) : "",
    groupId: message.chat.type === "private" ? null : channel,
  };
}

const senderOf = (user: User): Sender => ({ id: String(user.id), name: user.first_name, locale: user.language_code });

/** In a topic, a message that replies to nothing is given as a reply to the topic's creation. */
function repliedTo({ reply_to_message: reply }: Message): Message["reply_to_message"] {
  return reply?.forum_topic_created ? undefined : reply;
}

function quoteOf(message: Message): Quote | undefined {
  const reply = repliedTo(message);
  if (!reply) return undefined;
  // Only supergroups have links to their messages.
  const link =
    message.chat.type === "supergroup"
      ? `https://t.me/c/${String(message.chat.id).replace(/^-(100)?/, "")}/${reply.message_id}`
      : undefined;
  return {
    messageId: String(reply.message_id),
    text: reply.text ?? reply.caption ?? "",
    writtenAt: (reply.forward_origin?.date ?? reply.date) * 1000,
    link,
    files: filesOf(reply),
  };
}

/** The text without the bot's name, or nothing if the message is not for this bot. */
function addressedText(message: Message, { me, commands }: Listener): string | undefined {
  const text = message.text ?? message.caption ?? "";
  const isPrivate = message.chat.type === "private";
  const [, command, target] = /^\/(\w+)(?:@(\w+))?/.exec(text) ?? [];
  if (target && target.toLowerCase() !== me.username.toLowerCase()) return undefined;
  const mention = new RegExp(`@${me.username}(?!\\w)`, "gi");
  const isForUs =
    isPrivate ||
    mention.test(text) ||
    commands.includes(command?.toLowerCase() ?? "") ||
    repliedTo(message)?.from?.id === me.id;
  return isForUs ? text.replace(mention, "").trim() : undefined;
}

function contentOf(message: Message, text: string, edited: boolean): Content | undefined {
  const messageId = String(message.message_id);
  const forwarded = message.forward_origin !== undefined;
  if (message.sender_chat) return edited ? undefined : { kind: "unreadable", why: "anonymous" };
  const files = filesOf(message);
  if (message.text !== undefined || text !== "" || files)
    return { kind: "text", messageId, text, replyTo: quoteOf(message), forwarded, edited, files };
  // A live location keeps arriving as edits.
  if (edited) return undefined;
  const { location } = message;
  if (location && !message.venue && !forwarded)
    return {
      kind: "text",
      messageId,
      text: `/timezone ${location.latitude.toFixed(2)},${location.longitude.toFixed(2)}`,
    };
  return UNREADABLE.some((kind) => kind in message) ? { kind: "unreadable", why: "media" } : undefined;
}

function pressOf({ message, from, data }: CallbackQuery, now: number): Omit<Incoming, "key"> | undefined {
  return message && data
    ? { place: placeOf(message), sender: senderOf(from), sentAt: now, content: { kind: "press", buttonId: data } }
    : undefined;
}

export function normalize(update: Update, listener: Listener): Incoming | undefined {
  const key = `${listener.me.id}:${update.update_id}`;
  const press = update.callback_query && pressOf(update.callback_query, listener.now);
  if (press) return { key, ...press };
  const message = update.message ?? update.edited_message;
  if (!message?.from || (message.from.is_bot && !message.sender_chat) || message.is_automatic_forward) return undefined;
  const text = addressedText(message, listener);
  const content = text === undefined ? undefined : contentOf(message, text, update.message === undefined);
  if (!content) return undefined;
  // Dates are whole seconds. Within that second our clock is the better guess, and keeps "in 3 seconds" from coming early.
  const dated = message.date * 1000;
  const sentAt = listener.now > dated && listener.now < dated + 2000 ? Math.min(listener.now, dated + 999) : dated;
  // Anonymous senders share one placeholder user, which must never be given a person's data.
  const sender = message.sender_chat ? { id: `chat:${message.chat.id}`, name: "Anonymous" } : senderOf(message.from);
  return { key, place: placeOf(message), sender, sentAt, content };
}
