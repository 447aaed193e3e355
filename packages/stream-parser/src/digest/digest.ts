import type { StatedTotal, Usage } from "@fanmeter/events";
import type { FactOf, Link } from "../facts/fact.js";
import type { Row } from "../lines/json.js";
import type { PackedRecords } from "./packed-records.js";

/** What one file says about usage. It holds none of the conversation's text, so it is small. */
export interface Digest {
	sessions: SessionDigest[];
	/** The file's first timestamp. A fork's is later than that of the rows it copied. */
	opened: number | null;
	forked: boolean;
	/** Rows in fanmeter's own formats, which are checked against their schemas later. */
	events: NumberedRow[];
	logRows: NumberedRow[];
	lostLines: { line: number; cause: string }[];
}

interface NumberedRow {
	line: number;
	row: Row;
}

export interface SessionDigest {
	id: string;
	project: string | null;
	simulated: boolean;
	threads: ThreadDigest[];
	spawns: Spawn[];
	links: Link[];
	lastRequests: FactOf<"last-request">[];
	claims: Claim[];
}

export interface ThreadDigest {
	key: string;
	goalHash: number | null;
	records: PackedRecords;
}

export interface Spawn {
	callId: string;
	caller: string;
	agentType: string;
	goalHash: number;
}

/** Totals that a file states, and the requests of that file which they include. */
export type Claim = { totals: StatedTotal[] } & (
	| { kind: "run"; resultId: string | null; requestIds: string[]; main: Usage }
	| { kind: "checkpoint"; mainRequests: number; since: number | null }
);
