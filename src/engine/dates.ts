// Whom a text is written for, and a date as they read it.
import type { Words } from "../locale/words.ts";
import { type Wall, wallAt } from "../time/wall.ts";

export interface Reader {
  words: Words;
  zone: string;
  now: number;
}

/** With the year only if it is not this one. */
export function dateText(date: Wall, { words, zone, now }: Reader): string {
  return words.time.date(date, date.year !== wallAt(now, zone).year);
}
