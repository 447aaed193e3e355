import { ApiError } from "../api-error.js";
import type { SimMessage, SimRequest, ToolCall, ToolResult } from "../policy.js";
import { type Block, type MessageBody, resultBlocks, textOf } from "./body.js";

type Conversation = Omit<SimRequest, "headers" | "faults" | "body">;

/** The policy's view of a request. Refuses the broken histories that the real API refuses. */
export function readConversation(body: MessageBody): Conversation {
	const messages: SimMessage[] = [];
	const open = new Map<string, ToolCall>();
	for (const [index, { role, content }] of body.messages.entries()) {
		const where = `messages.${index}`;
		if (content.some((part) => part.type === "text" && !part.text)) {
			throw new ApiError(400, `${where}: text content blocks must be non-empty`);
		}
		// Messages of one role in a row are one turn, so calls may stay open across them.
		if (role === "assistant" && messages.at(-1)?.role !== "assistant") refuseUnanswered(open, where);
		const toolResults = content.filter((part) => part.type === "tool_result").map((part) => answer(open, part, where));
		const toolCalls = content.filter((part) => part.type === "tool_use").map(toCall);
		for (const call of toolCalls) open.set(call.id, call);
		messages.push({ role, text: textOf(content), toolCalls, toolResults });
	}
	refuseUnanswered(open, "messages");
	return {
		model: body.model,
		maxTokens: body.max_tokens,
		system: textOf(body.system),
		tools: body.tools.map((tool) => ({
			name: tool.name,
			description: tool.description ?? "",
			inputSchema: tool.input_schema,
		})),
		prompt: messages.find((message) => message.role === "user")?.text ?? "",
		messages,
		toolResults: messages.flatMap((message) => message.toolResults),
	};
}

function toCall({ id = "", name = "", input }: Block): ToolCall {
	return { id, name, input };
}

function answer(open: Map<string, ToolCall>, result: Block, where: string): ToolResult {
	const call = open.get(result.tool_use_id ?? "");
	if (!call) throw new ApiError(400, `${where}: tool_result ${result.tool_use_id} answers no open tool_use`);
	open.delete(call.id);
	return { ...call, text: textOf(resultBlocks(result)), isError: result.is_error ?? false };
}

function refuseUnanswered(open: Map<string, ToolCall>, where: string): void {
	if (open.size > 0)
		throw new ApiError(400, `${where}: no tool_result follows tool_use ${[...open.keys()].join(", ")}`);
}
