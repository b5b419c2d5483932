import type { Instruction, Turn } from "../../engine/feature.ts";
import type { Db } from "../../store/database.ts";
import type { Interval } from "../../time/intervals.ts";
import { planner } from "../config.ts";
import type { Clockwork } from "../days.ts";
import { profileOf } from "../desk.ts";

export async function clockworkOf({ person, zone }: Turn, db: Db): Promise<Clockwork> {
  return { zone, profile: await profileOf(db, person.id) };
}

export const within = ({ start, end }: Interval): { period: Interval } => ({ period: { start, end } });
export const showAgenda = (period: Interval): Instruction => planner("show_agenda", within(period));
export const showReview = (period: Interval): Instruction => planner("show_review", within(period));
export const changeProfile = (change: object): Instruction => planner("update_user_profile", change);
