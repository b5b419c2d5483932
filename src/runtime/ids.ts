import { randomInt } from "node:crypto";

/** Without 0, 1, i, l and o, which people misread. */
const ALPHABET = "23456789abcdefghjkmnpqrstuvwxyz";

/** About five random bits a character. */
export function randomId(length: number): string {
  let id = "";
  while (id.length < length) id += ALPHABET.charAt(randomInt(ALPHABET.length));
  return id;
}
