import { eq } from "drizzle-orm";
import type { Arrival } from "../chat/inbox.ts";
import { languageOfText, wordsFor } from "../locale/words.ts";
import type { Clock } from "../runtime/clock.ts";
import type { Settings } from "../runtime/settings.ts";
import { type Db, only } from "../store/database.ts";
import { people } from "../store/tables.ts";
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

/** A round may have changed the person, and the model takes its time. */
export async function refreshTurn(turn: Turn, db: Db, settings: Settings, clock: Clock): Promise<void> {
  turn.person = only(await db.select().from(people).where(eq(people.id, turn.person.id)));
  turn.zone = turn.person.zone ?? settings.DEFAULT_TIMEZONE;
  turn.now = clock.now();
}
