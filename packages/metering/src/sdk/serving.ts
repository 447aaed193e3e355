import { type RequestRecord, speedOfTier } from "@fanmeter/events";

export type Serving = Partial<Pick<RequestRecord, "speed" | "inference_geo" | "web_searches">>;

interface AnthropicUsage {
	speed?: string | null;
	inference_geo?: string | null;
	server_tool_use?: { web_search_requests?: number } | null;
}

/** What a reply states, beside its tokens, that changes its price. What it does not state is left out. */
export function readServing(rawUsage: unknown, providerMetadata: unknown): Serving {
	const { speed, inference_geo, server_tool_use } = (rawUsage ?? {}) as AnthropicUsage;
	const { openai, azure } = (providerMetadata ?? {}) as Record<string, { serviceTier?: string } | undefined>;
	const tier = speed ?? (openai ?? azure)?.serviceTier;
	const searches = server_tool_use?.web_search_requests;
	return {
		...(tier && { speed: speedOfTier(tier) }),
		...(inference_geo === "us" && { inference_geo }),
		...(searches && { web_searches: searches }),
	};
}
