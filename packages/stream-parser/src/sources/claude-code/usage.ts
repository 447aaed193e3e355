import type { RequestRecord, StatedTotal, Usage } from "@fanmeter/events";
import type { Place } from "../facts.js";
import { asCount, asDollars, asRow, asText, isRow, type Row, readCount } from "../json.js";
import { createRecord } from "../records.js";

/** Writes of no stated lifetime are 5-minute writes, the API's default. */
export function readUsage(usage: Row): Usage {
	const split = usage.cache_creation;
	const hour = isRow(split) ? asCount(split.ephemeral_1h_input_tokens, "ephemeral_1h_input_tokens") : 0;
	const minutes = isRow(split) ? asCount(split.ephemeral_5m_input_tokens, "ephemeral_5m_input_tokens") : 0;
	const written = asCount(usage.cache_creation_input_tokens, "cache_creation_input_tokens") || hour + minutes;
	return {
		input_tokens: asCount(usage.input_tokens, "input_tokens"),
		cache_write_5m_tokens: Math.max(0, written - hour),
		cache_write_1h_tokens: Math.min(hour, written),
		cache_read_tokens: asCount(usage.cache_read_input_tokens, "cache_read_input_tokens"),
		output_tokens: asCount(usage.output_tokens, "output_tokens"),
	};
}

export function readRecord(id: string, model: unknown, usage: Row, place: Place, exact: boolean): RequestRecord {
	const record = createRecord(id, place.time, asText(model), readUsage(usage));
	record.session_id = place.session;
	record.agent_id = place.thread;
	record.exact = exact;
	if (usage.speed === "fast") record.speed = "fast";
	const tools = usage.server_tool_use;
	const searches = isRow(tools) ? asCount(tools.web_search_requests, "web_search_requests") : 0;
	if (searches > 0) record.web_searches = searches;
	const details = usage.output_tokens_details;
	const thinking = isRow(details) ? asCount(details.thinking_tokens, "thinking_tokens") : 0;
	if (thinking > 0) record.thinking_tokens = thinking;
	if (usage.inference_geo === "us") record.inference_geo = "us";
	return record;
}

export function readModelUsage(modelUsage: unknown): StatedTotal[] {
	return Object.entries(asRow(modelUsage)).map(([model, value]) => {
		const row = asRow(value);
		const hour = "cacheCreationEphemeral1hInputTokens";
		const searches = readCount(row, "webSearchRequests");
		return {
			model,
			input_tokens: readCount(row, "inputTokens"),
			cache_write_tokens: readCount(row, "cacheCreationInputTokens"),
			cache_write_1h_tokens: typeof row[hour] === "number" ? readCount(row, hour) : null,
			cache_read_tokens: readCount(row, "cacheReadInputTokens"),
			output_tokens: readCount(row, "outputTokens"),
			...(searches > 0 && { web_searches: searches }),
			cost_usd: asDollars(row.costUSD),
		};
	});
}
