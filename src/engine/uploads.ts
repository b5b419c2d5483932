// Files that come with a message: fetched when needed, heard if they are voice notes, and shown to the model if pictures.
import type { Upload } from "../chat/adapter.ts";
import { megabytesOf, TooLarge } from "../runtime/bytes.ts";
import type { Turn } from "./feature.ts";
import type { Model } from "./model.ts";
import { Refusal } from "./refusal.ts";

/** Within what Telegram hands over and what model servers take. */
const MAX_MEDIA_BYTES = 10 * 2 ** 20;
const MAX_PICTURES = 4;

/** Throws a `Refusal` that names the cause. `setting` is the one that holds the limit, if any does. */
export async function fetchUpload(turn: Turn, upload: Upload, maxBytes: number, setting?: string): Promise<Buffer> {
  try {
    if ((upload.bytes ?? 0) > maxBytes) throw new TooLarge();
    return await turn.platform.download(upload, maxBytes);
  } catch (error) {
    const megabytes = megabytesOf(maxBytes);
    throw new Refusal(({ uploads }) =>
      error instanceof TooLarge ? uploads.tooLarge(megabytes, setting) : uploads.lost,
    );
  }
}

export async function transcribe(
  turn: Turn,
  voice: Upload,
  model: Model | undefined,
  signal: AbortSignal,
): Promise<string> {
  const heard = await model?.transcribe(await fetchUpload(turn, voice, MAX_MEDIA_BYTES), voice, signal);
  if (heard?.kind !== "reply")
    throw new Refusal(({ uploads }) => (heard?.kind === "unavailable" ? uploads.notHeardNow : uploads.cannotHear));
  if (heard.text.trim() === "") throw new Refusal(({ uploads }) => uploads.silence);
  return heard.text.trim();
}

/** Those of the message, or else of the one that it replies to. */
export function picturesIn({ message }: Turn): Upload[] {
  return (message?.files ?? message?.replyTo?.files ?? [])
    .filter(({ kind }) => kind === "picture")
    .slice(0, MAX_PICTURES);
}

export function fetchPictures(turn: Turn): Promise<string[]> {
  return Promise.all(
    picturesIn(turn).map(
      async (picture) =>
        `data:${picture.mime};base64,${(await fetchUpload(turn, picture, MAX_MEDIA_BYTES)).toString("base64")}`,
    ),
  );
}
