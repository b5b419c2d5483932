// Reads "remind me…" into what and when. It passes on anything doubtful: a miss costs a model call, a wrong
// reminder costs trust.
import { fold } from "../fold.ts";
import { combine, namesTime, type When } from "../when.ts";
import { longest } from "./parser.ts";
import {
  CLOSING,
  CONDITION,
  type Cue,
  courtesy,
  cue,
  DESCRIBED,
  DESCRIBES,
  HINTS,
  IMPERATIVE,
  NOT_A_REQUEST,
  NOT_A_SUBJECT,
  OPENING,
} from "./request-words.ts";
import { type Expression, scan, wholeLength } from "./scan.ts";

export interface Request {
  /** In the person's own words; empty if they gave none. */
  what: string;
  /** Names no time if they gave none. */
  when: When;
}

interface Stretch {
  start: number;
  end: number;
}

const MARK = /[\s,.!?;:。、~…-]/;

/** Where the next word of substance begins. */
function pastFiller(text: string, from: number, to: number): number {
  let at = from;
  while (at < to) {
    const next = MARK.test(text.charAt(at)) ? at + 1 : longest(courtesy(text, at).filter(({ end }) => end <= to))?.end;
    if (next === undefined) break;
    at = next;
  }
  return at;
}

const isFiller = (text: string, from: number, to: number): boolean => pastFiller(text, from, to) >= to;

function findCues(text: string): (Stretch & { cue: Cue })[] {
  const found: (Stretch & { cue: Cue })[] = [];
  for (let at = 0; at < text.length; at++) {
    const match = text[at] === " " ? undefined : longest(cue(text, at));
    if (!match) continue;
    // In "reminder at 5" the last word belongs to the time.
    const end = match.end - (/ (at|in)$/.test(text.slice(at, match.end)) ? 3 : 0);
    found.push({ start: at, end, cue: match.value });
    at = match.end - 1;
  }
  return found;
}

/** The stretch without marks and courtesies at its ends. Chinese courtesies stay: 给我 may be the thing's own start. */
function trimmed(text: string, { start, end }: Stretch, afterCue: boolean): Stretch {
  let [from, to] = [start, end];
  for (let pass = 0; pass < 3; pass++) {
    while (from < to && MARK.test(text.charAt(from))) from++;
    while (to > from && MARK.test(text.charAt(to - 1))) to--;
    from += /^(?:please|pls|plz)\b|^记得/.exec(text.slice(from, to))?.[0].length ?? 0;
    if (afterCue && pass === 0) from += OPENING.exec(text.slice(from, to))?.[0].length ?? 0;
    to -= CLOSING.exec(text.slice(Math.max(from, to - 12), to))?.[0].length ?? 0;
  }
  return isFiller(text, from, to) ? { start: to, end: to } : { start: from, end: to };
}

const onlyQualifies = ({ when }: Expression): boolean => !namesTime(when) && !when.vague;

/** The expressions that touch the cue, directly or through one another. */
function besideCue(text: string, at: Stretch, all: Expression[]): { before: Expression[]; after: Expression[] } {
  const before: Expression[] = [];
  const after: Expression[] = [];
  for (const next of all.filter(({ end }) => end <= at.start).reverse()) {
    if (!isFiller(text, next.end, before[0]?.start ?? at.start)) break;
    before.unshift(next);
  }
  for (const next of all.filter(({ start }) => start >= at.end)) {
    const from = after.at(-1)?.end ?? at.end;
    if (!isFiller(text, from, next.start) && !/^\s*(for|to|-|or)\s*$/.test(text.slice(from, next.start))) break;
    // "Remind me to daily…" and "…at 5 to Friday's meeting" have gone on to the thing.
    if (/\bto\b/.test(text.slice(from, next.start)) && (next.weak || after.length === 0 || !next.when.times)) break;
    after.push(next);
  }
  return { before, after };
}

function merge(expressions: Expression[]): When | undefined {
  return expressions.reduce<When | undefined>((sum, { when }) => sum && combine(sum, when), {});
}

/** Which expressions say when to remind. The others are part of the thing. Nothing if that is in doubt. */
function chooseTimes(text: string, at: Stretch, all: Expression[]): Expression[] | undefined {
  const { before, after } = besideCue(text, at, all);
  const lead = merge(before);
  // After 今晚8点提醒我, the 明天 of 明天要交作业 is the thing's. After 明天提醒我, the 3点 of 3点开会 completes the time.
  const isSettled =
    Boolean(lead?.times ?? lead?.delay?.seconds) || (lead?.day !== undefined && after[0]?.when.day !== undefined);
  const describes = ({ end }: Expression): boolean => DESCRIBED.test(text.slice(end, end + 4));
  const isLatin = (expression: Expression): boolean => /[a-z]/.test(text.slice(expression.start, expression.end));
  const chosen = [
    ...before,
    ...after.filter(
      (next) =>
        onlyQualifies(next) ||
        (!(describes(next) && before.length > 0) && (!isSettled || isLatin(next) || next.when.cycle)),
    ),
  ];

  for (const other of all.filter((expression) => !chosen.includes(expression)).reverse()) {
    const sofar = merge(chosen);
    if (!sofar) return undefined;
    const following =
      chosen.find(({ start }) => start >= other.end)?.start ?? (other.end <= at.start ? at.start : text.length);
    const rest = trimmed(text, { start: other.end, end: Math.min(following, other.end + 40) }, false);
    const endsClause = rest.start === rest.end || /^\s*[,.;!。]/.test(text.slice(other.end, other.end + 3));
    const isOwnClause = endsClause && /[,;。]\s*$/.test(text.slice(Math.max(0, other.start - 3), other.start));
    const isDescriptive = describes(other) || DESCRIBES.test(text.slice(Math.max(0, other.start - 12), other.start));
    const fits = combine(sofar, other.when) !== undefined;
    const hasTime = namesTime(sofar);
    if (onlyQualifies(other)) {
      const limitsRepeat = Boolean(other.when.count ?? other.when.lasting ?? other.when.until ?? other.when.from);
      // "Every day, stretch for 10 minutes": a length shorter than the repeat is the thing's.
      const isThings = other.when.lasting?.seconds && sofar.cycle?.unit !== "time";
      const repeats = all.some(({ when }) => when.cycle);
      if (!isThings && fits && (limitsRepeat ? repeats && endsClause : !other.weak && (endsClause || !other.when.zone)))
        chosen.push(other);
      else if (isOwnClause && !isThings) return undefined;
    } else if (other.when.vague) {
      if (
        !hasTime ||
        isOwnClause ||
        (sofar.cycle && !isDescriptive) ||
        (endsClause && !isDescriptive && !sofar.delay && !(sofar.day && sofar.times))
      )
        return undefined;
    } else if (other.end <= at.start && !hasTime && !other.weak) {
      chosen.push(other);
    } else if (other.end <= at.start && !other.weak && fits && !sofar.delay) {
      // "Dentist on Friday, remind me at 9" may mean either day.
      if (!sofar.day) return undefined;
      chosen.push(other);
    } else if (!hasTime) {
      if (!isDescriptive && (endsClause ? isLatin(other) || !other.weak : isLatin(other) && !other.weak))
        chosen.push(other);
      else if (!other.weak || other.when.times) return other.weak && !isLatin(other) ? chosen : undefined;
    } else if (isOwnClause || (other.when.cycle && !other.weak && !isDescriptive)) {
      chosen.push(other);
    } else if (fits && !sofar.delay && !isDescriptive && !after.includes(other)) {
      if (isLatin(other) && (endsClause || !other.weak)) chosen.push(other);
      else if (!other.weak && !sofar.times) return undefined;
    }
  }
  return chosen.sort((a, b) => a.start - b.start);
}

/** What is left between the cue and the times. */
function leftOver(text: string, taken: Stretch[], at: Stretch): Stretch[] {
  const cuts = [...taken, at].sort((a, b) => a.start - b.start || a.end - b.end);
  let opened = false;
  return [...cuts, { start: text.length, end: text.length }].flatMap(({ start }, index) => {
    const from = cuts[index - 1]?.end ?? 0;
    const isFirstAfterCue = !opened && from >= at.end;
    const kept = trimmed(text, { start: from, end: start }, isFirstAfterCue);
    opened ||= isFirstAfterCue && kept.end > kept.start;
    return kept.end > kept.start ? [kept] : [];
  });
}

function locateCue(text: string, all: Expression[], implied: boolean): (Stretch & { cue: Cue }) | undefined {
  const [first, second] = findCues(text);
  if (implied)
    return first && isFiller(text, 0, first.start)
      ? first
      : { start: 0, end: /^\s*me\b/.exec(text)?.[0].length ?? 0, cue: "remind" };
  // Two requests in one message are the model's.
  if (first) return second && all.filter(({ when }) => namesTime(when)).length > 1 ? undefined : first;
  const [opening] = all;
  return opening?.start === 0 && opening.when.delay && !text.includes("?") && IMPERATIVE.test(text.slice(opening.end))
    ? { start: 0, end: 0, cue: "remind" }
    : undefined;
}

/** `implied` is for /remind, where the request needs no words of its own. */
export function readRequest(original: string, implied = false): Request | undefined {
  const text = fold(original);
  if (!implied && !text.startsWith("in ") && findCues(text).length === 0) return undefined;
  const all = scan(text);
  const at = locateCue(text, all, implied);
  if (!at || all.length > 12) return undefined;
  const timer =
    /timer$/.test(text.slice(at.start, at.end)) && wholeLength(text.slice(at.end).replace(/^ for|[.!]$/g, ""));
  if (timer) return isFiller(text, 0, at.start) ? { what: "", when: { delay: timer } } : undefined;

  const chosen = chooseTimes(
    text,
    at,
    all.filter(({ start, end }) => end <= at.start || start >= at.end),
  );
  const when = chosen && merge(chosen);
  if (!chosen || !when || when.vague) return undefined;
  const parts = leftOver(text, chosen, at);
  const said = (side: Stretch[]): string => side.map(({ start, end }) => text.slice(start, end)).join(" ");
  const before = parts.filter(({ end }) => end <= at.start);
  const [preamble, subject] = [said(before), said(parts.slice(before.length))];
  const sameClause = before.length > 0 && !/[,.;:!。\n-]/.test(text.slice(before.at(-1)?.end, at.start));
  if (NOT_A_REQUEST.test(sameClause ? (preamble.split(/[,.;!。]/).at(-1) ?? "") : "") || (sameClause && subject))
    return undefined;
  if (NOT_A_SUBJECT.test(subject) && !(namesTime(when) && /^(how|what|where)\b.* to\b/.test(subject))) return undefined;
  if (CONDITION.test(`${preamble} ${subject}`)) return undefined;
  // A figure that touches the time was probably meant as part of it.
  if (
    chosen.some(({ end }) =>
      /^(?:[.:/-]\d| ?\d+\s*(?:$|to\b)|[一二三四五六七八九](?![个楼起号点定下次件份本张条]))/.test(
        text.slice(end, end + 8),
      ),
    )
  )
    return undefined;
  if (chosen.some(({ start }) => /[\d一二两三四五六七八九十几]$/.test(text.slice(Math.max(0, start - 1), start))))
    return undefined;

  const pieces = parts.map(({ start, end }) => original.slice(start, end));
  const joined = pieces.reduce(
    (sum, piece) =>
      sum === "" ? piece : /\w$/.test(sum) || /^\w/.test(piece) ? `${sum} ${piece}` : `${sum}，${piece}`,
    "",
  );
  const wake = at.cue === "wake" ? (/[a-z]/.test(text.charAt(at.start)) ? "wake up" : "起床") : "";
  const what = wake && joined ? `${wake}: ${joined}` : wake || joined;
  const hint =
    HINTS.find(([pattern]) => pattern.test(fold(what)))?.[1] ??
    (/alarm|闹钟/.test(text.slice(at.start, at.end)) && when.day ? "morning" : undefined);
  return { what, when: { ...when, ...(hint && { hint }), ...(at.cue === "nag" && { nag: true }) } };
}
