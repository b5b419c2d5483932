import type { FeatureParts } from "../engine/feature.ts";

export function createLookups(_parts: FeatureParts): object {
  return {};
}
