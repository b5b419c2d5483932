import { DateTime } from "luxon";
import { causeOf } from "../runtime/log.ts";
import { OperatorError } from "../runtime/operator-error.ts";
import { readTextFile } from "../runtime/text-file.ts";
import type { Holidays } from "../time/chinese-calendar.ts";
import { fold } from "../time/fold.ts";

const DATE = String.raw`(\d{4})[-/.年](\d\d?)[-/.月](\d\d?)日?`;
const LINE = new RegExp(
  String.raw`^${DATE}(?:\s*(?:\.\.|~|to|至|到|-)\s*${DATE})?[\s,;:]*(off|holiday|休|放假|work|班|上班|补班)`,
);
const LONGEST_BREAK_DAYS = 31;

/** One date or range a line, then `off` or `work`: `2027-10-01..2027-10-07 off`. */
export function parseHolidays(text: string): Holidays {
  const days = new Map<string, boolean>();
  for (const [index, raw] of text.split(/\r\n?|\n/).entries()) {
    const line = fold(raw).replace(/#.*/, "").replaceAll('"', "").trim();
    if (/^[,;\s]*$/.test(line)) continue;
    const match = LINE.exec(line) ?? [];
    const dateAt = (group: number): number =>
      Date.parse(
        DateTime.utc(Number(match[group]) || 0, Number(match[group + 1]) || 0, Number(match[group + 2]) || 0).toISO() ??
          "",
      );
    const first = DateTime.fromMillis(dateAt(1), { zone: "utc" });
    const length = match[4] ? (dateAt(4) - dateAt(1)) / 86_400_000 : 0;
    if (!first.isValid || !(length >= 0 && length <= LONGEST_BREAK_DAYS)) {
      throw new OperatorError(
        `HOLIDAYS_FILE, line ${index + 1}: write a real date or a range and then off or work, as in "2027-10-01..2027-10-07 off".`,
      );
    }
    for (let n = 0; n <= length; n++) days.set(first.plus({ days: n }).toISODate(), /work|班/.test(match[7] ?? ""));
  }
  return days;
}

export function loadHolidays(path: string | undefined): Holidays {
  let text = "";
  try {
    if (path) text = readTextFile(path);
  } catch (error) {
    throw new OperatorError(`HOLIDAYS_FILE cannot be read (${causeOf(error)}). Correct the path, or unset it.`);
  }
  return parseHolidays(text);
}
