import type { DayRange, Pricer } from "@fanmeter/metering";
import type { Advice, Basis, Change, LimitShare } from "../recommend/types.js";
import type { InlineCell } from "../summary.js";
import type { Delegation } from "../types.js";
import type { PackedThread, Request } from "./packed.js";

/** The rates at which an estimate charges for its side effects. `own` is how many cases they rest on: 0 for defaults. */
export interface Habits {
	subagent: {
		own: number;
		/** That of the user's reading subagents, on which the other rates were measured. Null is the parent's. */
		model: string | null;
		floor: number;
		floorRead: number;
		brief: number;
		reportShare: number;
		largestReport: number;
		readAgain: number;
	};
	compaction: { own: number; summary: number; kept: number; readAgain: number; requests: number };
}

/** One thread on its way through a set of changes. */
export interface Replay {
	thread: PackedThread;
	requests: Request[];
	history: History;
	/** What an estimate's side effects are multiplied by. */
	caution: number;
	/** What is spent outside the thread's own requests. */
	asideUsd: number;
	/** How many tokens its model makes of the text that made one. */
	scale: number;
	/** The sizes above which it compacts: at any time, and before a long pause. */
	limit: number;
	pauseLimit: number;
}

export interface Outcome {
	saves_usd: number;
	/** How many more there would be. */
	compactions: number;
}

/** One person's sessions with one client, in the period. */
export interface History {
	source: string;
	cost_usd: number;
	threads: PackedThread[];
	delegations: Delegation[];
	inline: InlineCell[];
	/** What they used of a subscription. */
	limits: LimitShare[];
	range: DayRange;
	pricer: Pricer;
	habits: Habits;
	/** Whether a part of the prefix was never used, and the client can leave it out. */
	isSpare: (part: string) => boolean;
	/** In a team, the first prompt of the leaner half of the others. */
	colleaguesFloor: number | null;
	replay: (changes: Change[], caution?: number) => Outcome;
}

/** A change with enough evidence, before its size and its client are looked at. */
export interface Candidate extends Pick<Advice, "saves_usd" | "title" | "message" | "stretches" | "thresholds"> {
	change: Change;
	basis: Basis;
}

/** What an edit must move if it took effect. */
export interface Mechanism {
	name: string;
	unit: "share" | "tokens" | "count";
	rises: boolean;
	measure: (threads: PackedThread[], history: History) => number | null;
}

/** Everything about one kind of change but how each client makes it. */
export interface ChangeKind {
	propose: (history: History) => Candidate[];
	/** Whether it alters a thread of its scope. */
	alters: (thread: PackedThread, change: Change) => boolean;
	/** Every request shows whether it has been made, so later days can show that it has. */
	showsAtOnce?: boolean;
	make: (replay: Replay, change: Change) => void;
	/** Takes it out of a thread that ran with it. Without this or `realised`, the saving cannot be told afterwards. */
	undo?: (replay: Replay, change: Change) => void;
	realised?: (since: History) => number | null;
	mechanism: (change: Change) => Mechanism;
}
