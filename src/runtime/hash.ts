// SHA-256. Both spellings are stored, so neither can take the other's place.
import { createHash } from "node:crypto";

export const hashOf = (text: string): string => createHash("sha256").update(text).digest("base64url");
export const hexHashOf = (text: string): string => createHash("sha256").update(text).digest("hex");
