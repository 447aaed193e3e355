import type { ProviderPart } from "../agents/reply.js";
import type { Chunk, Metadata } from "./chunks.js";

interface Fields {
	type: string;
	toolCallId: string;
	toolName: string;
	input: unknown;
	output: { type: string; value: unknown };
	providerOptions?: Metadata;
	url: string;
	title?: string;
}

/** The calls that a provider ran itself, and the sources that it found. */
export function* listProviderChunks(requestId: string, parts: ProviderPart[]): Generator<Chunk> {
	for (const [at, { part }] of parts.entries()) {
		const { type, toolCallId, toolName, input, output, providerOptions, url, title } = part as unknown as Fields;
		const call = { toolCallId, providerExecuted: true, ...(providerOptions && { providerMetadata: providerOptions }) };
		if (type === "source") yield { type: "source-url", sourceId: `${requestId}:${at}`, url, title };
		else if (type === "tool-call") yield { type: "tool-input-available", toolName, input, ...call };
		else if (type !== "tool-result") continue;
		else if (output.type === "json") yield { type: "tool-output-available", output: output.value, ...call };
		else yield { type: "tool-output-error", errorText: JSON.stringify(output.value), ...call };
	}
}
