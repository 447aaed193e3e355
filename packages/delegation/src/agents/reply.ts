import type { ContentPart, EventOf, Usage } from "@fanmeter/events";
import type { Halt } from "../run/stop.js";

export type ToolCall = Extract<ContentPart, { type: "tool_call" }>;
export type ProviderPart = NonNullable<EventOf<"request.finished">["provider_parts"]>[number];
export type WrapUp = NonNullable<EventOf<"request.started">["wrap_up"]>;

export interface Reply {
	requestId: string;
	usage: Usage;
	/** The usage is the provider's own count. */
	isCounted: boolean;
	content: ContentPart[];
	/** What the provider's own tools did within it. */
	providerParts: ProviderPart[];
	text: string;
	calls: ToolCall[];
	stopReason: string | undefined;
	/** Set when it answers a note that this is the last turn. */
	wrapUp: WrapUp | undefined;
	/** Set when it ran into an output cap that a budget had lowered. */
	cutBy: Halt | undefined;
	/** What the agent's subtree had cost when this reply ended. */
	costSoFar: number;
}

export function toReply(finished: EventOf<"request.finished">, costSoFar: number, wrapUp: WrapUp | undefined): Reply {
	const { request_id: requestId, record, content, stop_reason: stopReason } = finished;
	const isCounted = finished.held_tokens === undefined;
	const calls: ToolCall[] = [];
	let text = "";
	for (const part of content) {
		if (part.type === "text") text += part.text;
		else if (part.type === "tool_call") calls.push(part);
	}
	return {
		requestId,
		usage: record.usage,
		isCounted,
		content,
		providerParts: finished.provider_parts ?? [],
		text,
		calls,
		stopReason,
		wrapUp,
		cutBy: undefined,
		costSoFar,
	};
}

/** A cut can leave arguments that parse but are not what the model meant, such as none at all. */
export function wasCutShort(reply: Reply, call: ToolCall): boolean {
	return reply.stopReason === "length" && call === reply.content.at(-1);
}

export function isObject(value: unknown): value is Record<string, unknown> {
	return typeof value === "object" && value !== null && !Array.isArray(value);
}
