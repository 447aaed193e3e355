import type { ContentPart, EventOf, RequestRecord } from "@fanmeter/events";

export type ToolCall = Extract<ContentPart, { type: "tool_call" }>;

export interface Reply {
	requestId: string;
	record: RequestRecord;
	content: ContentPart[];
	text: string;
	calls: ToolCall[];
	stopReason: string | undefined;
	/** What the agent's subtree had cost when this reply ended. */
	costSoFar: number;
}

export function replyOf(
	finished: Pick<EventOf<"request.finished">, "request_id" | "record" | "content" | "stop_reason">,
	costSoFar: number,
): Reply {
	const { request_id: requestId, record, content, stop_reason: stopReason } = finished;
	const text = content.map((part) => (part.type === "text" ? part.text : "")).join("");
	const calls = content.filter((part) => part.type === "tool_call");
	return { requestId, record, content, text, calls, stopReason, costSoFar };
}

export function isObject(value: unknown): value is Record<string, unknown> {
	return typeof value === "object" && value !== null && !Array.isArray(value);
}
