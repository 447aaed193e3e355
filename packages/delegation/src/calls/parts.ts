import type { SharedV3ProviderMetadata } from "@ai-sdk/provider";
import type { ContentPart } from "@fanmeter/events";

/** Adds what the provider will want back with this part, such as a signature. */
export function annotated(part: ContentPart, metadata: SharedV3ProviderMetadata | undefined): ContentPart {
	for (const [provider, values] of Object.entries(metadata ?? {})) {
		part.provider_metadata = {
			...part.provider_metadata,
			[provider]: { ...part.provider_metadata?.[provider], ...values },
		};
	}
	return part;
}

/** Arguments that are not JSON are kept as their text, and the call gets an error for a result. */
export function parseInput(text: string): unknown {
	try {
		// Cloning throws for nesting too deep to be written back out.
		return text.trim() ? structuredClone(JSON.parse(text)) : {};
	} catch {
		return text;
	}
}
