import { type Api, GrammyError } from "grammy";
import { type Place, SendError, type SendFailure } from "../../src/chat/adapter.ts";
import { type Card, plainText } from "../../src/chat/card.ts";
import { toHtml, toKeyboard } from "./render.ts";

function failureOf(error: unknown): SendFailure {
  // Not a refusal, so the message may or may not have arrived.
  if (!(error instanceof GrammyError)) return { kind: "retry" };
  const { retry_after, migrate_to_chat_id } = error.parameters;
  if (migrate_to_chat_id) return { kind: "moved", channel: String(migrate_to_chat_id) };
  if (error.error_code === 400 || error.error_code === 403) return { kind: "refused" };
  return { kind: "retry", afterMs: retry_after === undefined ? undefined : retry_after * 1000 };
}

/** Sends one part: without its topic if that is gone, and as plain text if Telegram will not take its markup. */
export async function sendCard(api: Api, place: Place, { spans, buttons }: Card, plain = false): Promise<string> {
  try {
    const sent = await api.sendMessage(Number(place.channel), plain ? plainText(spans) : toHtml(spans), {
      parse_mode: plain ? undefined : "HTML",
      message_thread_id: Number(place.thread) || undefined,
      reply_markup: buttons.length > 0 ? toKeyboard(buttons) : undefined,
      link_preview_options: { is_disabled: true },
    });
    return String(sent.message_id);
  } catch (error) {
    const why = error instanceof GrammyError && error.error_code === 400 ? error.description : "";
    if (place.thread && /thread not found|topic.(deleted|closed)/i.test(why))
      return sendCard(api, { ...place, thread: "" }, { spans, buttons }, plain);
    if (!plain && /entit(y|ies)/i.test(why)) return sendCard(api, place, { spans, buttons }, true);
    throw new SendError(failureOf(error), error);
  }
}
