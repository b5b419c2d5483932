export class TooLarge extends Error {}

/** All of a stream. Throws `TooLarge`, and reads no further, as soon as it passes the limit. */
export async function readAtMost(stream: AsyncIterable<Uint8Array>, maxBytes: number): Promise<Buffer> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of stream) {
    size += chunk.length;
    if (size > maxBytes) throw new TooLarge();
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

/** Rounded, for a message. */
export const megabytesOf = (bytes: number): number => Number((bytes / 2 ** 20).toPrecision(3));
