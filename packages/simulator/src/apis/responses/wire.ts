import { promptTokens } from "../../billing/ledger.js";
import { listPieces, newId, type OutputBlock, thinkingTokens } from "../../response/output.js";
import type { Frame, Result } from "../api.js";
import { seal } from "../signing.js";
import type { Item, Tool } from "./body.js";

/** What the request asked to be shown and kept. Reasoning is billed whether it is shown or not. */
export interface Style {
	tools: Tool[];
	showsSummary: boolean;
	showsEncrypted: boolean;
	keep(output: Item[]): void;
}

type Emit = (type: string, fields: object, tokens: number) => Frame;

export function wholeResponse(result: Result, style: Style): object {
	return finished(result, listItems(result, style));
}

export function* streamResponse(result: Result, style: Style): Generator<Frame> {
	const { blocks, tokens, stopReason } = result.output;
	const items = listItems(result, style);
	let sequence_number = 0;
	const emit: Emit = (name, fields, tokens) => {
		const type = `response.${name}`;
		return { event: type, data: { type, sequence_number: sequence_number++, ...fields }, tokens };
	};
	yield emit("created", { response: started(result) }, 0);
	for (const [output_index, block] of blocks.entries()) {
		const item = items[output_index] as Item;
		const emitForItem: Emit = (name, fields, tokens) =>
			emit(name, { item_id: item.id, output_index, ...fields }, tokens);
		yield emit("output_item.added", { output_index, item: emptied(item) }, block.before);
		yield* streamItem(item, block, emitForItem);
		yield emit("output_item.done", { output_index, item }, block.before + block.tokens);
	}
	yield emit(stopReason === "max_tokens" ? "incomplete" : "completed", { response: finished(result, items) }, tokens);
}

function* streamItem(item: Item, block: OutputBlock, emit: Emit): Generator<Frame> {
	const end = block.before + block.tokens;
	function* text(name: string, field: string, place: object, text = block.text): Generator<Frame> {
		for (const { piece, tokens } of listPieces({ ...block, text }))
			yield emit(`${name}.delta`, { ...place, delta: piece }, tokens);
		yield emit(`${name}.done`, { ...place, [field]: text }, end);
	}
	function* part(name: string, textName: string, place: object, shape: object): Generator<Frame> {
		yield emit(`${name}.added`, { ...place, part: { ...shape, text: "" } }, block.before);
		yield* text(textName, "text", place);
		yield emit(`${name}.done`, { ...place, part: { ...shape, text: block.text } }, end);
	}
	if (item.type === "function_call") yield* text("function_call_arguments", "arguments", {});
	else if (item.type === "custom_tool_call") yield* text("custom_tool_call_input", "input", {}, item.input);
	else if (item.type === "message")
		yield* part("content_part", "output_text", { content_index: 0 }, { type: "output_text", annotations: [] });
	else if ((item.summary as unknown[]).length > 0)
		yield* part("reasoning_summary_part", "reasoning_summary_text", { summary_index: 0 }, { type: "summary_text" });
}

function listItems({ output }: Result, style: Style): Item[] {
	const items = output.blocks.map((block) => toItem(block, style));
	style.keep(items);
	return style.showsEncrypted ? items : items.map(({ encrypted_content: _, ...item }) => item);
}

function toItem(block: OutputBlock, { tools, showsSummary }: Style): Item {
	const { text, whole } = block;
	const status = whole ? "completed" : "incomplete";
	if (block.type === "tool_use") {
		const tool = tools.find(({ name }) => name === block.name);
		const namespace = tool?.namespace === "functions" ? undefined : tool?.namespace;
		const call = { call_id: block.id, name: block.name, namespace, status };
		if (tool?.type !== "custom") return { type: "function_call", id: newId("fc_sim_"), ...call, arguments: text };
		return { type: "custom_tool_call", id: newId("ctc_sim_"), ...call, input: whole ? String(JSON.parse(text)) : "" };
	}
	if (block.type === "text") {
		const content = [{ type: "output_text", text, annotations: [] }];
		return { type: "message", id: newId("msg_sim_"), role: "assistant", status, content };
	}
	const summary = showsSummary ? [{ type: "summary_text", text }] : [];
	return { type: "reasoning", id: newId("rs_sim_"), summary, encrypted_content: seal(text) };
}

function emptied({ type, id, role, call_id, name, namespace }: Item): object {
	const head = { type, id, role, call_id, name, namespace, status: "in_progress" };
	if (type === "function_call") return { ...head, arguments: "" };
	if (type === "custom_tool_call") return { ...head, input: "" };
	return type === "message" ? { ...head, content: [] } : { type, id, summary: [] };
}

function started({ id, model }: Result): object {
	const created_at = Math.floor(Date.now() / 1000);
	return { id, object: "response", created_at, model, status: "in_progress", output: [], usage: null };
}

function finished(result: Result, items: Item[]): object {
	const { usage, output } = result;
	const isCut = output.stopReason === "max_tokens";
	return {
		...started(result),
		status: isCut ? "incomplete" : "completed",
		incomplete_details: isCut ? { reason: "max_output_tokens" } : null,
		output: items,
		service_tier: result.serviceTier ?? "default",
		usage: {
			input_tokens: promptTokens(usage),
			input_tokens_details: { cached_tokens: usage.cache_read_tokens, cache_write_tokens: usage.cache_write_5m_tokens },
			output_tokens: output.tokens,
			output_tokens_details: { reasoning_tokens: thinkingTokens(output) },
			total_tokens: promptTokens(usage) + output.tokens,
		},
	};
}
