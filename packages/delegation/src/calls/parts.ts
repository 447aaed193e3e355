import type { LanguageModelV3StreamPart, SharedV3ProviderMetadata } from "@ai-sdk/provider";
import type { ContentPart } from "@fanmeter/events";
import type { ProviderPart } from "../agents/reply.js";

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

/** What the provider did by itself, as a part of a message. Undefined for any other part of a stream. */
export function toProviderPart(streamed: LanguageModelV3StreamPart): ProviderPart["part"] | undefined {
	const options = "providerMetadata" in streamed && streamed.providerMetadata;
	const rest = options ? { providerOptions: options } : {};
	switch (streamed.type) {
		case "tool-call": {
			const { type, toolCallId, toolName, input } = streamed;
			return { type, toolCallId, toolName, input: parseInput(input), providerExecuted: true, ...rest };
		}
		case "tool-result": {
			const { type, toolCallId, toolName, result: value, isError, preliminary } = streamed;
			const output = { type: isError ? "error-json" : "json", value };
			return preliminary ? undefined : { type, toolCallId, toolName, output, ...rest };
		}
		case "source":
			return streamed.sourceType === "url" ? { type: "source", url: streamed.url, title: streamed.title } : undefined;
	}
	// Version 4 alone has these.
	const { type, kind } = streamed as { type: string; kind?: string };
	return type === "custom" ? { type, kind, ...rest } : undefined;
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
