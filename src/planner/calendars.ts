// Joins connected calendars to the planner.
import type { Feature, FeatureParts, Turn } from "../engine/feature.ts";

export interface Calendars {
  feature: Feature;
  /** Refreshes a person's calendars before planning, and says which could not be read. Never rejects. */
  freshen(turn: Turn): Promise<string[]>;
  /** The ICS text of the feed with this secret, if there is one. */
  feed(secret: string): Promise<string | undefined>;
}

export async function connectCalendars(_parts: FeatureParts): Promise<Calendars> {
  return { feature: {}, freshen: async () => [], feed: async () => undefined };
}
