import { request } from "undici";
import { readAtMost } from "./bytes.ts";
import { dispatcherFor, type ProxySettings } from "./proxy.ts";

const DOWNLOAD_MS = 60_000;

/** Fetches from an address that a platform gave. It has no guard for one that a user gave. */
export async function download(
  url: string,
  maxBytes: number,
  settings: ProxySettings,
  stop: AbortSignal,
): Promise<Buffer> {
  const dispatcher = dispatcherFor(url, settings);
  try {
    const signal = AbortSignal.any([stop, AbortSignal.timeout(DOWNLOAD_MS)]);
    const { statusCode, body } = await request(url, { dispatcher, signal });
    const bytes = await readAtMost(body, maxBytes);
    if (statusCode !== 200) throw Object.assign(new Error("the download was refused"), { status: statusCode });
    return bytes;
  } finally {
    await dispatcher.destroy();
  }
}
