import type { ToolKind } from "@fanmeter/events";
import type { CallMeaning } from "./facts.js";
import { STREAMS } from "./streams.js";

/** Undefined for a source that does not say. */
export function describeCall(source: string, name: string, input: unknown): CallMeaning | undefined {
	return STREAMS.find((format) => format.source === source)?.describeCall?.(name, input);
}

/** What a client's tool does, told by its name alone. */
export function toolKind(source: string, name: string): ToolKind {
	return describeCall(source, name, {})?.kind ?? "other";
}
