import type { Feature, FeatureParts } from "../engine/feature.ts";

/** Web search and MCP servers, as far as they are configured. */
export async function toolsFeature(_parts: FeatureParts): Promise<Feature> {
  return {};
}
