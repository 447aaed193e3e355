import type { FinalStatus, RequestRecord } from "@fanmeter/events";
import { asRow, asRows, asText, isRow, type Row } from "../lines/json.js";
import { textOf } from "./content.js";
import type { Fact, Link, Place } from "./fact.js";
import { requestIdOf } from "./request-id.js";
import { readCount, readSpeed, readUsage } from "./usage.js";

const STATUSES = new Map<unknown, FinalStatus>([
	["completed", "completed"],
	["failed", "failed"],
	["stopped", "cancelled"],
	["killed", "cancelled"],
]);

export function readStatus(status: unknown): FinalStatus {
	return STATUSES.get(status) ?? "unknown";
}

/** `fallbackId` stands for the message's id where a gateway gave it none. */
export function assistantFacts(message: Row, place: Place, fallbackId: string | null): Fact[] {
	if (message.model === "<synthetic>") return [];
	const id = asText(message.id) ?? fallbackId;
	if (id === null) return [];
	const usage = asRow(message.usage);
	const stopReason = asText(message.stop_reason);
	// Until a reply has its stop reason, its output count is the one sent as it began.
	const record = readRecord(id, message.model, usage, place, stopReason !== null && isRow(message.usage));
	record.request_id = requestIdOf(id, record.usage);
	const facts: Fact[] = [{ kind: "reply", place, record, blocks: asRows(message.content), stopReason }];
	const iterations = asRows(usage.iterations);
	const fellBack = iterations.some(({ type }) => type === "fallback_message");
	for (const [index, iteration] of iterations.entries()) {
		// After a fallback the top-level counts are the serving model's. One that declined is billed if it wrote anything.
		const declined = fellBack && iteration.type === "message" && readCount(iteration, "output_tokens") > 0;
		if (!declined && iteration.type !== "advisor_message") continue;
		const name = `${record.request_id}:${declined ? "declined" : "advisor"}:${index}`;
		const other = readRecord(name, iteration.model ?? message.model, iteration, place, true);
		facts.unshift({ kind: "reply", place, record: other, blocks: [], stopReason: null });
	}
	return facts;
}

function readRecord(id: string, model: unknown, usage: Row, place: Place, exact: boolean): RequestRecord {
	const record: RequestRecord = {
		request_id: id,
		time: place.time,
		session_id: place.session,
		agent_id: place.thread,
		model: asText(model) ?? "unknown",
		speed: readSpeed(usage),
		usage: readUsage(usage),
		exact,
	};
	const searches = readCount(asRow(usage.server_tool_use), "web_search_requests");
	if (searches > 0) record.web_searches = searches;
	return record;
}

/** `detail` is the tool's own account of its result, which for a spawn says how the subagent ended. */
export function userFacts(message: Row, detail: Row, place: Place): Fact[] {
	const results = asRows(message.content).filter((block) => block.type === "tool_result");
	if (results.length === 0) return promptFacts(textOf(message.content), place);
	const inBackground = detail.isAsync === true || /launched|spawned/.test(asText(detail.status) ?? "");
	return results.flatMap((block, index): Fact[] => {
		const callId = asText(block.tool_use_id);
		if (callId === null) return [];
		const { content } = block;
		const result: Fact = {
			kind: "tool-result",
			place,
			callId,
			content,
			isError: block.is_error === true,
			inBackground,
		};
		return index === 0 ? [...spawnFacts(callId, detail, inBackground, place), result] : [result];
	});
}

function spawnFacts(callId: string, detail: Row, inBackground: boolean, place: Place): Fact[] {
	const agentId = asText(detail.agentId);
	if (agentId === null && typeof detail.totalTokens !== "number") return [];
	const link: Link = { agentId, callId, agentType: asText(detail.agentType) };
	const facts: Fact[] = [{ kind: "link", place, link }];
	if (isRow(detail.usage)) {
		const [usage, speed] = [readUsage(detail.usage), readSpeed(detail.usage)];
		facts.push({ kind: "last-request", place, link, usage, speed, model: asText(detail.resolvedModel) });
	}
	if (inBackground) return facts;
	const status = readStatus(detail.status ?? "completed");
	return [...facts, { kind: "agent-end", place, link, status, summary: textOf(detail.content) }];
}

/** A background agent's end reaches its parent as a message in tags. */
export function promptFacts(text: string, place: Place): Fact[] {
	if (!text.startsWith("<task-notification>")) return text === "" ? [] : [{ kind: "prompt", place, text }];
	const link = { agentId: tagged(text, "task-id"), callId: tagged(text, "tool-use-id") };
	const summary = tagged(text, "result") ?? tagged(text, "summary") ?? "";
	return [{ kind: "agent-end", place, link, status: readStatus(tagged(text, "status")), summary }];
}

function tagged(text: string, tag: string): string | null {
	const start = text.indexOf(`<${tag}>`);
	const end = text.indexOf(`</${tag}>`, start);
	return start < 0 || end < 0 ? null : text.slice(start + tag.length + 2, end);
}
