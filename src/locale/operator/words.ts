// The words of `setup` and `doctor`, which the running bot never loads.
import { operatorEn } from "./en.ts";
import { operatorZh } from "./zh.ts";

export type OperatorWords = typeof operatorEn;

export const operatorWords = (language = ""): OperatorWords => (/^zh/i.test(language) ? operatorZh : operatorEn);
