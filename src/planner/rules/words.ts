import { bare } from "../../tasks/reply-words.ts";
import { fold } from "../../time/fold.ts";

export const PLEASE = "(?:please |can you |help me |请你?|麻烦你?|帮我|给我)*";

/** What a pattern's first group that matched holds, in the folded text. */
export const group = (pattern: RegExp, text: string): string | undefined =>
  pattern.exec(bare(text))?.slice(1).find(Boolean);

/** By whole words, so that "it" does not name "edit video". `name` is folded. */
export function isNamed(title: string, name: string): boolean {
  if (/^(it|this|that|them|它|这个|那个|)$/.test(name)) return false;
  const words = fold(title).split(/[^\w']+/);
  return /^[\w' ]+$/.test(name) ? name.split(" ").every((word) => words.includes(word)) : fold(title).includes(name);
}
