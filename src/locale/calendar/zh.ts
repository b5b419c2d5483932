import type { calendarEn } from "./en.ts";

export const calendarZh: typeof calendarEn = {};
