export const calendarEn = {};
