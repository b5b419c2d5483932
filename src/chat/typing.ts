import { pause } from "../runtime/clock.ts";
import type { Chat } from "../store/tables.ts";
import type { Adapter } from "./adapter.ts";

/** Telegram's sign lasts five seconds. */
const TYPING_EVERY_MS = 4000;

export async function whileTyping<Result>(adapter: Adapter, chat: Chat, work: () => Promise<Result>): Promise<Result> {
  const answered = new AbortController();
  void (async () => {
    while (!answered.signal.aborted)
      await Promise.all([adapter.typing(chat).catch(() => undefined), pause(TYPING_EVERY_MS, answered.signal)]);
  })();
  return work().finally(() => answered.abort());
}
