// Encrypts what must be stored and used again, such as a calendar's password.
import { createCipheriv, createDecipheriv, randomBytes, scrypt } from "node:crypto";
import { link, mkdir, readFile, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { promisify } from "node:util";
import type { Settings } from "./settings.ts";

export interface Vault {
  /** Makes the key if there is none. */
  seal(text: string): Promise<string>;
  /** Nothing if it was sealed with another key. It never makes a key, so that the right one can still be put back. */
  open(sealed: string): Promise<string | undefined>;
}

const CIPHER = "aes-256-gcm";
const VERSION = "v1";

/** The file appears whole or not at all, and of two processes the first wins. */
async function makeKeyFile(folder: string, path: string): Promise<void> {
  const draft = `${path}.${randomBytes(6).toString("hex")}`;
  await mkdir(folder, { recursive: true, mode: 0o700 });
  await writeFile(draft, `${randomBytes(32).toString("hex")}\n`, { mode: 0o600, flush: true });
  try {
    await link(draft, path);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "EEXIST") throw error;
  } finally {
    await rm(draft);
  }
}

/** The text of DATA_DIR/secret.key serves as SECRET_KEY too. */
export function createVault({ SECRET_KEY, DATA_DIR }: Pick<Settings, "SECRET_KEY" | "DATA_DIR">): Vault {
  const path = join(DATA_DIR, "secret.key");
  let key: Buffer | undefined;
  async function loadKey(): Promise<Buffer> {
    key ??= (await promisify(scrypt)(SECRET_KEY ?? (await readFile(path, "utf8")).trim(), "guanjia", 32)) as Buffer;
    return key;
  }
  return {
    async seal(text) {
      if (!key && !SECRET_KEY) await makeKeyFile(DATA_DIR, path);
      const nonce = randomBytes(12);
      const cipher = createCipheriv(CIPHER, await loadKey(), nonce);
      const body = Buffer.concat([cipher.update(text, "utf8"), cipher.final()]);
      return [VERSION, ...[nonce, cipher.getAuthTag(), body].map((part) => part.toString("base64url"))].join(".");
    },
    async open(sealed) {
      const [nonce, tag, body] = sealed
        .split(".")
        .slice(1)
        .map((part) => Buffer.from(part, "base64url"));
      if (!nonce || !tag || !body) return undefined;
      try {
        const decipher = createDecipheriv(CIPHER, await loadKey(), nonce, { authTagLength: 16 }).setAuthTag(tag);
        return Buffer.concat([decipher.update(body), decipher.final()]).toString("utf8");
      } catch {
        return undefined;
      }
    },
  };
}
