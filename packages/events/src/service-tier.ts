import type { RequestRecord } from "./schema.js";

/** A request's `speed`, from the `service_tier` that it asked OpenAI for or that the reply states. */
export function speedOfTier(tier: unknown): RequestRecord["speed"] {
	if (tier === "priority" || tier === "fast") return "fast";
	return tier === "flex" || tier === "ultrafast" ? tier : "standard";
}
