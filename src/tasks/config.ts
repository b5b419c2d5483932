import type { Holidays } from "../time/chinese-calendar.ts";

export const SCHEDULER = "SCHEDULER";

/** What the operator's settings decide about tasks. */
export interface Config {
  holidays: Holidays;
  maxActive: number;
  defaultZone: string;
}
