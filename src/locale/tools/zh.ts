import type { toolsEn } from "./en.ts";

export const toolsZh: typeof toolsEn = {};
