import type { RequestRecord, Usage } from "@fanmeter/events";
import { type Fact, MAIN, type Place } from "../facts.js";
import { asRow, asText, type Row, readTime } from "../json.js";
import { describeAgent } from "../records.js";
import type { Output } from "../source.js";
import { type Copy, openCopy } from "./inherited.js";

/** What has been read of one rollout, which is one thread. */
export interface Thread {
	id: string | null;
	/** Its name among its session's agents, such as "/root/search". */
	path: string;
	/** Set while the rows are a copy of another thread's. */
	copy: Copy | null;
	/** The turn is another client's. */
	imported: boolean;
	/** Its running total may begin with that of the thread it was forked from, or of the file that it continues. */
	follows: "fork" | "file" | null;
	version: string | null;
	/** The last turn's. When the user changes models, the old one still compacts the context for the new. */
	model: string | null;
	/** The model that the settings name, for a request that comes before any turn. */
	chosenModel: string | null;
	speed: RequestRecord["speed"];
	effort: string | null;
	window: number | null;
	/** The last figure of each of the subscription's limits, by its window. */
	quotas: Map<number, number>;
	/** The messages since the last reply. Only a later row tells which of them the user typed. */
	messages: { role: string; bytes: number; time: number | null }[];
	typed: number;
	/** The running total of the last `token_count`. */
	total: Usage | null;
	/** The same for each of the account's rate limits. */
	totalByLimit: Map<string | null, Usage>;
	/** How often that total has begun again, as it may on a resume. */
	restarts: number;
	/** The last request, until the second of the two rows that new releases write for it has come. */
	unpaired: { row: "count" | "record"; usage: Usage } | null;
	hasRecords: boolean;
	/** A reply's rows come before its usage, which gives its id. */
	reply: Reply | null;
	/** A request whose usage came with no reply before it. */
	bareRequest: string | null;
	compacted: boolean;
	/** A review runs in a thread of its own. This one repeats its findings, and in some releases its usage. */
	review: "running" | "ended" | null;
	/** How many calls have no result yet, and the ids of the spawns among them. */
	openCalls: number;
	openSpawns: Set<string>;
	error: string | null;
}

export interface Reply {
	time: number | null;
	facts: Fact[];
	webSearches: number;
	textBytes: number;
	hasCalls: boolean;
}

export function startThread(): Thread {
	return {
		id: null,
		path: "/root",
		copy: null,
		imported: false,
		follows: null,
		version: null,
		model: null,
		chosenModel: null,
		speed: "standard",
		effort: null,
		window: null,
		quotas: new Map(),
		messages: [],
		typed: 0,
		total: null,
		totalByLimit: new Map(),
		restarts: 0,
		unpaired: null,
		hasRecords: false,
		reply: null,
		bareRequest: null,
		compacted: false,
		review: null,
		openCalls: 0,
		openSpawns: new Set(),
		error: null,
	};
}

export function locate(row: Row, thread: Thread): Place {
	return { session: thread.id, thread: MAIN, time: readTime(row) };
}

/** A `session_meta`. The file's first is its own, and another thread's begins a copy of that thread. */
export function readMeta(row: Row, meta: Row, thread: Thread, out: Output): void {
	const id = asText(meta.id);
	if (id === null || id === thread.id) return;
	if (thread.id !== null) {
		if (thread.total === null) thread.copy ??= openCopy(thread.id, readTime(row), null);
		return;
	}
	thread.id = id;
	thread.version = asText(meta.cli_version);
	const place = locate(row, thread);
	const source = asRow(meta.source);
	const origin = source.subagent ?? source.internal;
	const spawn = asRow(asRow(origin).thread_spawn);
	const forked = asText(meta.forked_from_id) !== null;
	const border = meta.subagent_history_start_ordinal;
	if (forked || typeof border === "number") {
		thread.copy = openCopy(id, place.time, typeof border === "number" ? border : null);
	}
	thread.follows = meta.history_base ? "file" : forked ? "fork" : null;
	thread.path = asText(spawn.agent_path) ?? thread.path;

	const parent = asText(spawn.parent_thread_id) ?? asText(meta.parent_thread_id);
	out.add({ kind: "session", place, project: asText(meta.cwd), version: thread.version, parent });
	if (parent === null && !origin) return;
	// A review is asked for. Compaction, memory and the check of approvals are Codex's own doing.
	const duty = asText(origin) ?? asText(asRow(origin).other);
	const agentType = duty ?? asText(spawn.agent_role) ?? asText(spawn.agent_type) ?? "default";
	const upkeep = duty !== null && duty !== "review";
	out.add(describeAgent(place, { agentType, name: asText(spawn.agent_path), upkeep, forked }));
}
