import type { FinalStatus } from "@fanmeter/events";
import { asRow, asText, asTime, isRow, type Row } from "../lines/json.js";
import { isSpawnTool } from "./content.js";
import { type Fact, MAIN, type Place, type TurnResult } from "./fact.js";
import { assistantFacts, readStatus, userFacts } from "./messages.js";
import { requestIdOf } from "./request-id.js";
import { readDollars, readModelUsage, readUsage } from "./usage.js";

/** Reads the rows of one stream-json output, in order. */
export class StreamRows {
	/** With `--include-partial-messages`: the message that each thread is in the middle of. */
	readonly #streaming = new Map<string, Row>();
	/** 2.1.229 starts a nested task before it shows the call. Its parent's progress, just before, bears its description. */
	readonly #spawners = new Map<unknown, string | null>();
	#time: number | null = null;

	read(row: Row): Fact[] {
		// Some releases stamp only their messages, so a line without a time takes the last one seen.
		this.#time = asTime(row.timestamp ?? row.written_at) ?? this.#time;
		const place = { session: asText(row.session_id), thread: asText(row.parent_tool_use_id) ?? MAIN, time: this.#time };
		switch (row.type) {
			case "assistant":
				return assistantFacts(asRow(row.message), place, asText(row.request_id) ?? asText(row.uuid));
			case "user":
				return userFacts(asRow(row.message), asRow(row.tool_use_result), place);
			case "system":
				return this.#systemFacts(row, place);
			case "stream_event":
				return this.#partialFacts(asRow(row.event), place);
			case "result":
				return [{ kind: "result", place, result: readResult(row) }];
			default:
				return [];
		}
	}

	#systemFacts(row: Row, place: Place): Fact[] {
		const ids = { agentId: asText(row.task_id), callId: asText(row.tool_use_id) };
		switch (row.subtype) {
			case "init": {
				const [project, version, model] = [asText(row.cwd), asText(row.claude_code_version), asText(row.model)];
				return [{ kind: "session", place, project, version, model }];
			}
			case "task_progress":
				if (isSpawnTool(row.last_tool_name)) this.#spawners.set(row.description, ids.agentId);
				return [];
			case "task_started": {
				if (row.task_type !== "local_agent") return [];
				const parentAgentId = asText(row.parent_task_id) ?? this.#spawners.get(row.description);
				this.#spawners.delete(row.description);
				const link = { ...ids, agentType: asText(row.subagent_type), parentAgentId, goal: asText(row.prompt) };
				return [{ kind: "link", place, link }];
			}
			case "task_notification":
				return [
					{ kind: "agent-end", place, link: ids, status: readStatus(row.status), summary: asText(row.summary) ?? "" },
				];
			default:
				return [];
		}
	}

	#partialFacts(event: Row, place: Place): Fact[] {
		if (event.type === "message_start") this.#streaming.set(place.thread, asRow(event.message));
		const message = asRow(this.#streaming.get(place.thread));
		const [id, delta] = [asText(message.id), asRow(event.delta)];
		if (id === null) return [];
		const requestId = requestIdOf(id, readUsage(asRow(message.usage)));
		if (delta.type === "text_delta") return [{ kind: "text", place, requestId, text: asText(delta.text) ?? "" }];
		if (event.type !== "message_delta") return [];
		const final = Object.entries(asRow(event.usage)).filter(([, value]) => value !== null && value !== 0);
		const usage = { ...asRow(message.usage), ...Object.fromEntries(final) };
		return assistantFacts({ ...message, content: [], usage, stop_reason: delta.stop_reason }, place, null);
	}
}

function readResult(row: Row): TurnResult {
	const status = resultStatus(row);
	const reply = asText(row.result) ?? "";
	const errors = Array.isArray(row.errors) ? row.errors.filter(asText).join("; ") : "";
	return {
		id: asText(row.uuid),
		status,
		reply,
		error: status === "completed" ? null : errors || reply || asText(row.subtype),
		cumulative: isRow(row.modelUsage) ? readModelUsage(row.modelUsage) : null,
		sinceLast: isRow(row.model_usage_since_last_result) ? readModelUsage(row.model_usage_since_last_result) : null,
		costUsd: readDollars(row.total_cost_usd ?? row.cost_usd),
		main: readUsage(asRow(row.usage)),
	};
}

function resultStatus(row: Row): FinalStatus {
	const subtype = asText(row.subtype) ?? "";
	if (subtype.startsWith("error_max_")) return "limit";
	if (asText(row.terminal_reason)?.startsWith("aborted")) return "cancelled";
	return row.is_error === true || subtype.startsWith("error") ? "failed" : "completed";
}
