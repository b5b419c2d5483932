import fs from "node:fs";
import { pipeline, type Readable } from "node:stream";
import { createGunzip } from "node:zlib";
import { causeOf } from "../runtime/log.ts";
import { OperatorError } from "../runtime/operator-error.ts";
import { loadSettings } from "../runtime/settings.ts";
import { restoreBackup } from "../store/backup.ts";
import { openBackend } from "../store/store.ts";

const GZIP = 0x1f;

/** Packed, or as it is after someone has unpacked it. */
async function* linesOf(file: string): AsyncIterableIterator<string> {
  try {
    const [first] = await fs.createReadStream(file, { end: 0 }).toArray();
    const raw = fs.createReadStream(file);
    const input: Readable = first?.[0] === GZIP ? pipeline(raw, createGunzip(), () => undefined) : raw;
    // Only a line feed ends a line: readline would also cut at the separators that JSON leaves unescaped.
    let rest = "";
    for await (const chunk of input.setEncoding("utf8")) {
      const lines = (rest + chunk).split("\n");
      rest = lines.pop() ?? "";
      for (const line of lines) yield line.trim();
    }
    yield rest.trim();
  } catch (error) {
    throw new OperatorError(
      `${file} cannot be read (${causeOf(error)}), so nothing was restored. Check the path, and that the file is whole.`,
    );
  }
}

export async function restore(file: string): Promise<void> {
  if (!fs.existsSync(file))
    throw new OperatorError(`${file} does not exist. Name a file that \`guanjia backup\` wrote.`);
  const backend = await openBackend(loadSettings());
  const rows = await backend.patiently((db) => restoreBackup(db, linesOf(file))).finally(backend.close);
  console.log(
    `Restored ${rows} rows. Stop the bot that they came from before starting this one, or both will deliver.`,
  );
}
