import type { Instruction } from "../../engine/feature.ts";
import type { Interval } from "../../time/intervals.ts";
import { planner } from "../config.ts";

export const within = ({ start, end }: Interval): { period: Interval } => ({ period: { start, end } });
export const showAgenda = (period: Interval): Instruction => planner("show_agenda", within(period));
export const showReview = (period: Interval): Instruction => planner("show_review", within(period));
export const changeProfile = (change: object): Instruction => planner("update_user_profile", change);
