// Weather and commutes, as the planner uses them.
import type { Turn } from "../engine/feature.ts";
import type { Db } from "../store/database.ts";
import type { Person } from "../store/tables.ts";
import type { Config } from "./config.ts";
import type { Request } from "./drafts/request.ts";

export type Lookups = object;

/** The request with what could be looked up, and what its draft should say about that. Never rejects for a look-up. */
export async function lookAhead(
  _db: Db,
  _turn: Turn,
  request: Request,
  _config: Config,
): Promise<{ request: Request; notes: string[] }> {
  return { request, notes: [] };
}

/** Whether rain is forecast at `place`, or else where the person is. Nothing if that cannot be checked. */
export async function rainsAt(
  _db: Db,
  _config: Config,
  _asked: { person: Person; at: number; place?: string },
): Promise<boolean | undefined> {
  return undefined;
}
