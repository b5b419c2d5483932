import type { actionsEn } from "./en.ts";

export const actionsZh: typeof actionsEn = {};
