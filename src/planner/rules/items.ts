// A todo or an event, as it is typed after /todo or /calendar. Pure.
import { fold } from "../../time/fold.ts";
import { type Expression, lengthAt, scan, wholeLength, wholeTime } from "../../time/grammar/scan.ts";
import { type Moment, resolve } from "../../time/resolve.ts";
import { roughMs } from "../../time/schedule.ts";
import { instantText, MINUTE_MS, wallAt } from "../../time/wall.ts";
import { namesTime, type When } from "../../time/when.ts";
import type { GivenEvent } from "../events/fields.ts";
import type { Kind, Priority } from "../solver/problem.ts";
import type { GivenTodo } from "../todos/fields.ts";

/** A text from which what has been read is blanked out, in the folded copy and in the typed one alike. */
class Remainder {
  folded: string;

  constructor(private typed: string) {
    this.folded = fold(typed);
  }

  blank(start: number, end: number): void {
    const without = (text: string): string => `${text.slice(0, start)}${" ".repeat(end - start)}${text.slice(end)}`;
    [this.folded, this.typed] = [without(this.folded), without(this.typed)];
  }

  take(pattern: RegExp): RegExpExecArray | undefined {
    const match = pattern.exec(this.folded);
    if (match) this.blank(match.index, match.index + match[0].length);
    return match ?? undefined;
  }

  /** The last length of up to a few days that stands by itself, with the words that lead to it. */
  takeMinutes(): number | undefined {
    let found: { start: number; end: number; minutes: number } | undefined;
    for (let at = 0; at < this.folded.length; at++) {
      const match = this.folded[at] === " " ? undefined : lengthAt(this.folded, at);
      if (!match?.value.seconds || match.value.seconds < 60 || /[点时:\d]/.test(this.folded[at - 1] ?? "")) continue;
      if (
        !/^\s*(后|内|前|later|from now)/.test(this.folded.slice(match.end)) &&
        !/\b(in|within) $/.test(this.folded.slice(0, at))
      )
        found = { start: at, end: match.end, minutes: Math.ceil(roughMs(match.value) / MINUTE_MS) };
      at = match.end;
    }
    if (!found) return undefined;
    const lead =
      /(?:\b(?:for|about|takes?|around) |~|大概|大约|约|需要|预计|要)*$/.exec(
        this.folded.slice(Math.max(0, found.start - 30), found.start),
      )?.[0] ?? "";
    this.blank(found.start - lead.length, found.end);
    return found.minutes;
  }

  get title(): string {
    return this.typed
      .replace(/\s+/g, " ")
      .replace(/(?: ?[,，;；、] ?)+(?=[,，;；、])/g, "")
      .replace(/^[\s,，;；:：、•*-]+|[\s,，;；:：、.。-]+$/g, "");
  }
}

export const minutesIn = (text: string): number | undefined => {
  const length = wholeLength(/^\d+$/.test(text.trim()) ? `${text} min` : text);
  return length?.seconds ? Math.round(roughMs(length) / MINUTE_MS) : undefined;
};

/** Even if it has passed. */
function instantIn(when: When, moment: Moment): number | undefined {
  const found = resolve(when, moment);
  return found.kind === "time" ? found.first : found.kind === "past" ? found.at : undefined;
}

const firstTimeIn = (rest: Remainder): Expression | undefined =>
  scan(rest.folded).find(({ when, weak }) => !weak && namesTime(when) && !when.vague);

const KIND_WORDS: [Kind, RegExp][] = [
  ["deep", /(?<=^|[\s,])#?(?:deep(?: work)?|深度(?:工作)?)(?=\s*$|\s*,)|#deep/],
  ["chore", /(?<=^|[\s,])#?(?:chore|杂事|琐事)(?=\s*$|\s*,)|#chore/],
];
const DUE_BEFORE = /(?:\b(?:by|due|before|deadline)|截止到?|截至)[ :]*/;
const DUE_AFTER = /(?:之前|以前|前|截止)(?:完成|要?交)?(?=$|[\s,])|之前|以前/;

/** With no length, it has no `minutes`. A date alone is a deadline; with a time it is a pin, unless it says "by". */
export function readTodo(text: string, moment: Moment): GivenTodo | undefined {
  const rest = new Remainder(text);
  const priority = rest.take(/(?<![a-z\d])p[0-3](?![a-z\d])/)?.[0].toUpperCase() as Priority | undefined;
  const minutes = rest.takeMinutes();
  const marks = new Remainder(rest.folded);
  const isDue = Boolean(marks.take(DUE_BEFORE) ?? marks.take(DUE_AFTER));
  const time = firstTimeIn(marks);
  const at = time && !time.when.cycle ? instantIn(time.when, moment) : undefined;
  if (time && at !== undefined) {
    rest.take(DUE_BEFORE) ?? rest.take(DUE_AFTER);
    rest.blank(time.start, time.end);
  }
  const kind = KIND_WORDS.find(([, pattern]) => rest.take(pattern))?.[0];
  const isTimed = Boolean(time?.when.times ?? time?.when.delay?.seconds ?? (isDue && time?.when.part));
  const written =
    at === undefined
      ? undefined
      : isTimed
        ? instantText(at, moment.zone)
        : wallAt(at, moment.zone).toFormat("yyyy-MM-dd");
  return rest.title
    ? {
        title: rest.title,
        minutes,
        priority,
        kind,
        ...(written && (isDue || !isTimed ? { deadline: written } : { at: written })),
      }
    : undefined;
}

const CLOCK =
  "(?:[上下中晚]午?上?)?(?:\\d{1,2}(?::\\d\\d)?|[一二两三四五六七八九十]{1,3})(?:点(?:半|\\d{1,2}分?)?)?(?: ?[ap]m)?";
const UNTIL = new RegExp(
  `(?<![\\d/-])(?:from |从)?(${CLOCK})( ?(?:-|~|to|until|till|到|至) ?(${CLOCK}))(?![\\d/-]|[号日月])`,
  "d",
);

/** "Tomorrow 3-4pm team sync", 每周三10点到11点 周会. */
export function readEvent(text: string, moment: Moment): GivenEvent | undefined {
  const rest = new Remainder(text);
  const priority = rest.take(/(?<![a-z\d])p[0-3](?![a-z\d])/)?.[0].toUpperCase() as Priority | undefined;
  const [hard, isPrivate] = [/\bhard block\b|#hard|硬日程/, /#private|\bprivate$|私密/].map((pattern) =>
    rest.take(pattern) ? true : undefined,
  );
  const range = UNTIL.exec(rest.folded);
  const [first, last] = [range?.[1], range?.[3]].map((clock) => (clock ? wholeTime(clock) : undefined));
  const hours = range && first?.times && last?.times ? { first, last } : undefined;
  if (range && hours) rest.blank(range.index, range.index + range[0].length);
  const minutes = hours ? undefined : rest.takeMinutes();
  const time = firstTimeIn(rest);
  const when = { ...time?.when, ...hours?.first };
  const found = resolve(when, moment);
  if (time) rest.blank(time.start, time.end);
  if (!rest.title || (found.kind !== "time" && found.kind !== "past")) return undefined;
  let start = found.kind === "time" ? found.first : found.at;
  let end = minutes && start + minutes * MINUTE_MS;
  if (hours) {
    const endAfter = (at: number): number => instantIn(hours.last, { ...moment, now: at }) ?? at;
    // In "7-9pm" the start takes its half of the day from the end.
    if (
      endAfter(start) - start > 720 * MINUTE_MS &&
      !hours.first.times?.[0]?.exact &&
      wallAt(start, moment.zone).hour < 12
    )
      start += 720 * MINUTE_MS;
    end = endAfter(start);
    // The rules never take a bare 1 for the small hours, but the end of "11pm to 1" is there.
    if (end - start > 720 * MINUTE_MS && !hours.last.times?.[0]?.exact && !hours.last.part) end -= 720 * MINUTE_MS;
  }
  const isTimed = Boolean(when.times ?? when.part ?? when.delay?.seconds);
  return {
    title: rest.title,
    start: isTimed ? instantText(start, moment.zone) : wallAt(start, moment.zone).toFormat("yyyy-MM-dd"),
    end: end ? instantText(end, moment.zone) : undefined,
    repeat:
      found.kind === "time" && found.schedule.repeat ? { ...found.schedule.repeat, count: found.count } : undefined,
    priority,
    hard,
    private: isPrivate,
  };
}
