import type { Arrival } from "../chat/inbox.ts";
import { languageOfText, wordsFor } from "../locale/words.ts";
import type { Clock } from "../runtime/clock.ts";
import type { Settings } from "../runtime/settings.ts";
import type { Turn } from "./feature.ts";

export function openTurn(
  {
    id,
    person,
    account,
    chat,
    sentAt,
    content,
  }: Pick<Arrival, "id" | "person" | "account" | "chat" | "sentAt" | "content">,
  platform: Turn["platform"],
  settings: Settings,
  clock: Clock,
): Turn {
  const message = content.kind === "text" ? content : undefined;
  const isOwnWords = message && !message.forwarded && !message.scheduled;
  const written = isOwnWords && !person.languageFixed ? languageOfText(message.text) : undefined;
  return {
    arrivalId: id,
    person,
    account,
    chat,
    isAdmin: content.byAdmin === true,
    zone: person.zone ?? settings.DEFAULT_TIMEZONE,
    words: wordsFor(written ?? person.language),
    now: clock.now(),
    sentAt,
    isPress: content.kind === "press",
    platform,
    message,
    seen: new Map(),
  };
}
