import type { Shape } from "../../picker/shape.js";

/** The keys that a scan reads, in the rows of transcripts and of streams. */
function pick(names: string, inner: Shape = {}): Record<string, true | Shape> {
	return { ...Object.fromEntries(names.split(" ").map((name) => [name, true])), ...inner };
}

const COUNTS = pick(
	"type model input_tokens output_tokens cache_creation_input_tokens cache_read_input_tokens speed inference_geo",
	{
		cache_creation: pick("ephemeral_5m_input_tokens ephemeral_1h_input_tokens"),
		output_tokens_details: pick("thinking_tokens"),
		server_tool_use: pick("web_search_requests"),
	},
);
const USAGE = { ...COUNTS, iterations: COUNTS };

const MESSAGE = pick("id model stop_reason", {
	usage: USAGE,
	content: pick("type text thinking id name tool_use_id is_error", {
		content: pick("type text"),
		input: pick(
			"file_path notebook_path path pattern glob subagent_type description prompt name run_in_background skill command",
		),
	}),
});

const TOOL_RESULT = pick("agentId agentType status isAsync background success totalTokens resolvedModel result", {
	content: pick("type text"),
	usage: USAGE,
});

const COMMON = pick("type subtype uuid timestamp cwd sessionId session_id parentUuid parent_tool_use_id", {
	message: MESSAGE,
});

const TRANSCRIPT_ROW = pick(
	"isSidechain agentId isMeta isApiErrorMessage requestId requestSessionId version parentToolUseID",
	{
		...COMMON,
		...pick("content customTitle aiTitle modelUsage hasUnknownModelCost startTime"),
		...pick("isCompactSummary sourceToolUseID id shapeHash shape requestRef"),
		params: { output_config: pick("effort") },
		forkedFrom: {},
		rendered: { content: pick("type text") },
		attachment: pick("type prompt content names path files"),
		toolUseResult: TOOL_RESULT,
	},
);

export const TRANSCRIPT_SHAPE: Shape = { ...TRANSCRIPT_ROW, data: pick("agentId", { message: TRANSCRIPT_ROW }) };

export const STREAM_SHAPE: Shape = {
	...COMMON,
	...pick("written_at _audit_timestamp request_id claude_code_version model"),
	...pick("task_id task_type tool_use_id parent_task_id subagent_type description prompt last_tool_name"),
	...pick("is_backgrounded status summary result errors is_error terminal_reason"),
	...pick("modelUsage model_usage_since_last_result total_cost_usd cost_usd"),
	usage: USAGE,
	tool_use_result: TOOL_RESULT,
	event: pick("type message usage", { delta: pick("type text stop_reason") }),
};
