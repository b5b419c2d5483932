import type { FeatureParts } from "../engine/feature.ts";

/** What sends email and runs scripts, as far as they are configured. */
export function createActors(_parts: FeatureParts): object {
  return {};
}
