import { randomInt } from "node:crypto";

/** Without 0, 1, i, l and o, which people misread. */
const ALPHABET = "23456789abcdefghjkmnpqrstuvwxyz";

/** About five random bits a character. */
export function randomId(length: number): string {
  return Array.from({ length }, () => ALPHABET[randomInt(ALPHABET.length)]).join("");
}
