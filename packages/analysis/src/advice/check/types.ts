import type { Advice, AdviceCode, Basis } from "../recommend/types.js";
import type { Drift } from "./drift.js";

/** A piece of advice as it stood when the user took it. `at` is an ISO time. */
export interface AppliedEdit extends Pick<Advice, "user" | "source" | "title" | "basis" | "saves_share" | "change"> {
	at: string;
}

/** What came of an edit, over the sessions that began after it. */
export interface AppliedCheck {
	code: AdviceCode;
	source: string;
	title: string;
	basis: Basis;
	at: string;
	sessions: number;
	too_early: boolean;
	/** The share that was predicted, of what those sessions would have cost. Both are null while unknown. */
	predicted_usd: number | null;
	realised_usd: number | null;
	/** What the edit should have moved. Null while unknown. */
	mechanism: {
		name: string;
		unit: "share" | "tokens" | "count";
		before: number | null;
		after: number;
		moved: boolean;
	} | null;
	/** The measures that rose beyond ordinary drift. Null with too few sessions to tell. */
	harm: (Drift & { name: string })[] | null;
	says: string;
}
