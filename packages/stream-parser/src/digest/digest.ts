import type { Arrival, FinalStatus, Quota, RequestRecord, ToolCall, ToolKind } from "@fanmeter/events";
import type { WholeFile } from "../scan/whole-files.js";
import type { CallResult, Ending, Link, Total } from "../sources/facts.js";
import type { Row } from "../sources/json.js";
import type { SourceName } from "../sources/source.js";

/** What a scan keeps of one file's facts. Of the conversation it holds only captions, paths and commands, so it is small. */
export interface Digest {
	sessions: SessionDigest[];
	/** The session of the last request, for facts that name none. */
	lastSession: string | null;
	/** Rows in fanmeter's own formats, which are checked against their schemas later. */
	events: NumberedRow[];
	logRows: NumberedRow[];
	/** It is no transcript, and is read after the transcripts have been. */
	whole?: WholeFile;
	losses: Loss[];
	/** It has text, and no row that any source knows. */
	unrecognised: boolean;
}

interface NumberedRow {
	line: number;
	row: Row;
}

/** A line, or a part of a document, that was left out. */
export interface Loss {
	line: number | null;
	cause: string;
}

export interface SessionDigest {
	id: string;
	source: SourceName;
	stream: boolean;
	abridged: boolean;
	parent: string | null;
	project: string | null;
	title: string | null;
	named: boolean;
	simulated: boolean;
	/** Its first time in this file. A fork's is later than that of the rows which it copied. */
	opened: number | null;
	copied: boolean;
	/** The time of the main thread's last request that was copied. */
	copiedUntil: number | null;
	threads: ThreadDigest[];
	links: LinkDigest[];
	spawns: Spawn[];
	results: SpawnResult[];
	endings: ReportedEnd[];
	claims: Claim[];
	quotas: Quota[];
}

export interface ThreadDigest {
	key: string;
	/** Of its first prompt. */
	goalHash: number | null;
	caption: string | null;
	/** A request may stand more than once. */
	records: RequestRecord[];
	/** The ids among them that other agents' requests may bear too. */
	sharedIds: string[];
	calls: ToolCall[];
	/** Those at the end, which no request has carried yet, have an empty request id. */
	arrivals: Arrival[];
	startedAt: number | null;
	endedAt: number | null;
	/** How its last fact left it, and whether that fact was an end. */
	status: FinalStatus;
	ended: boolean;
}

export type LinkDigest = Omit<Link, "goal">;

export interface Spawn {
	callId: string;
	requestId: string;
	caller: string;
	time: number | null;
	/** False for a call that starts an agent only sometimes. */
	certain: boolean;
	agentType: string;
	description: string | null;
	/** The goal's, where there is no description. */
	caption: string | null;
	goalHash: number | null;
	name: string | null;
	forked: boolean;
	background: boolean;
	speed: RequestRecord["speed"];
}

export type SpawnResult = Omit<CallResult, "output" | "bytes"> & { time: number | null };

/** An agent's end, as another agent heard of it. */
export type ReportedEnd = Pick<Ending, "agentId" | "callId" | "status"> & { time: number | null };

/** A stated total, and how many records of each thread and how many spawns' results came before it. */
export type Claim = Total & { records: number[]; results: number };

export function createThread(key: string): ThreadDigest {
	return {
		key,
		goalHash: null,
		caption: null,
		records: [],
		sharedIds: [],
		calls: [],
		arrivals: [],
		startedAt: null,
		endedAt: null,
		status: "unknown",
		ended: false,
	};
}

/** A call with no result yet. Like a record, it has every field from the start. */
export function createCall(id: string, requestId: string, name: string, kind: ToolKind, inputBytes: number): ToolCall {
	return {
		id,
		request_id: requestId,
		name,
		kind,
		input_bytes: inputBytes,
		result_bytes: null,
		is_error: false,
		called_at: null,
		returned_at: null,
		paths: undefined,
		command: undefined,
		skill: undefined,
	};
}
