import type {
	Arrival,
	Quota,
	RequestRecord,
	Session,
	SessionAgent,
	StatedTotal,
	Statement,
	ToolCall,
	Usage,
} from "@fanmeter/events";
import { NO_USAGE } from "@fanmeter/events";
import { createCall } from "../digest/digest.js";
import { createRecord } from "../sources/records.js";
import {
	amount,
	flag,
	identifier,
	listOf,
	nullable,
	oneOf,
	optional,
	rising,
	rowOf,
	TextTable,
	word,
} from "./columns.js";

// All that an export can hold. This is a stored format: a new field must be optional, and no column may change its type.

const time = nullable(rising);

const usage = rowOf<Usage>(
	{
		input_tokens: amount,
		cache_write_5m_tokens: amount,
		cache_write_1h_tokens: amount,
		cache_read_tokens: rising,
		output_tokens: amount,
	},
	() => ({
		input_tokens: 0,
		cache_write_5m_tokens: 0,
		cache_write_1h_tokens: 0,
		cache_read_tokens: 0,
		output_tokens: 0,
	}),
);

const record = rowOf<RequestRecord>(
	{
		request_id: identifier,
		time,
		session_id: nullable(word),
		agent_id: word,
		model: word,
		speed: oneOf("standard", "fast", "flex", "ultrafast"),
		usage,
		exact: flag,
		estimated: optional(flag),
		cost_usd: optional(amount),
		web_searches: optional(amount),
		inference_geo: optional(oneOf("us")),
		after_compaction: optional(flag),
		preamble_bytes: optional(amount),
		sent_at: optional(rising),
		ended_at: optional(rising),
		effort: optional(word),
		thinking_tokens: optional(amount),
		text_bytes: optional(amount),
		thinking_bytes: optional(amount),
		context_window: optional(amount),
	},
	() => createRecord("", null, null, NO_USAGE),
);

const toolKind = oneOf("read", "search", "edit", "shell", "spawn", "wait", "other");

const call = rowOf<ToolCall>(
	{
		id: { pack: () => undefined, unpack: (_, count) => new Array(count).fill("") },
		request_id: identifier,
		name: word,
		kind: toolKind,
		input_bytes: amount,
		result_bytes: nullable(amount),
		is_error: flag,
		called_at: time,
		returned_at: time,
		paths: optional(listOf(word)),
		command: optional(word),
		action: optional(rowOf({ kind: toolKind, program: nullable(word), files: listOf(word) })),
		skill: optional(word),
		preloaded: optional(flag),
	},
	() => createCall("", "", "", "other", 0),
);

const arrival = rowOf<Arrival>({
	request_id: identifier,
	kind: oneOf("prompt", "interruption", "injected", "summary", "shape"),
	bytes: amount,
	time,
	name: optional(word),
	parts: optional(listOf(rowOf({ kind: oneOf("system", "tool", "skill", "memory"), name: word, bytes: amount }))),
});

const agent = rowOf<SessionAgent>({
	id: identifier,
	agent_type: word,
	thread: oneOf("main", "subagent", "upkeep"),
	records: listOf(record),
	calls: listOf(call),
	arrivals: listOf(arrival),
	incomplete: optional(flag),
	parent_id: optional(word),
	spawn: optional(rowOf({ tool_call_id: word, request_id: word, called_at: time, returned_at: time })),
	description: "left out",
	status: optional(oneOf("completed", "failed", "cancelled", "limit", "unknown", "running")),
	forked: optional(flag),
	background: optional(flag),
	compacted: optional(flag),
	started_at: optional(rising),
	ended_at: optional(rising),
});

const statedTotal = rowOf<StatedTotal>({
	model: word,
	input_tokens: amount,
	cache_write_tokens: amount,
	cache_write_1h_tokens: nullable(amount),
	cache_read_tokens: amount,
	output_tokens: amount,
	web_searches: optional(amount),
	cost_usd: nullable(amount),
});

const statement = rowOf<Statement>({
	kind: oneOf("run", "checkpoint"),
	covers: listOf(identifier),
	inherited: optional(listOf(record)),
	totals: listOf(statedTotal),
	main: nullable(usage),
});

const session = rowOf<Session>({
	id: word,
	project: nullable(word),
	simulated: flag,
	source: optional(word),
	repository: optional(word),
	title: "left out",
	user: optional(word),
	agents: listOf(agent),
	statements: listOf(statement),
	copied_until: optional(rising),
	quotas: optional(listOf(rowOf<Quota>({ time, window_minutes: amount, used_percent: amount, resets_at: time }))),
});

/** The clients' ids for calls are random, and would be a quarter of the file. A call is known by its place instead. */
const nameCall = (agentId: string, at: number): string => `${agentId}.${at}`;

export function packSession(given: Session): [texts: string[], columns: unknown] {
	const callIds = new Map(
		given.agents.flatMap(({ id, calls }) => calls.map((call, at) => [`${id} ${call.id}`, nameCall(id, at)])),
	);
	const agents = given.agents.map(({ spawn, ...agent }) => {
		const renamed = callIds.get(`${agent.parent_id} ${spawn?.tool_call_id}`);
		return { ...agent, spawn: spawn && { ...spawn, tool_call_id: renamed ?? spawn.tool_call_id } };
	});
	const texts = new TextTable();
	const columns = session.pack([{ ...given, agents }], texts);
	return [texts.list(), columns];
}

export function unpackSession([texts, columns]: ReturnType<typeof packSession>): Session {
	const [unpacked] = session.unpack(columns, 1, texts) as [Session];
	for (const { id, calls } of unpacked.agents) for (const [at, call] of calls.entries()) call.id = nameCall(id, at);
	return unpacked;
}
