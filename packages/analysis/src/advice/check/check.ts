import type { Pricer } from "@fanmeter/metering";
import { countRequests, FEWEST_REQUESTS, isInScope, listTerms } from "../changes/evidence.js";
import type { PackedThread } from "../changes/packed.js";
import { KINDS, replayUndone } from "../changes/replay.js";
import type { History } from "../changes/types.js";
import { readHistory } from "../recommend/people.js";
import type { Change } from "../recommend/types.js";
import type { SessionSummary } from "../summary.js";
import { total } from "../sums.js";
import { describeApplied } from "../words/applied.js";
import { measureDrift, type Rate } from "./drift.js";
import type { AppliedCheck, AppliedEdit } from "./types.js";

/** A mechanism has moved when it went this share of its size the right way, or a share this many points. */
const LEAST_MOVE = { tokens: 0.02, count: 0.1, share: 0.1 };

type Measure = (thread: PackedThread) => number;
const prompts: Measure = ({ agent_type, terms }) => (agent_type === null ? total(terms, (one) => one.prompts) : 0);
const requests: Measure = ({ terms }) => countRequests(terms);

/** What a change may make worse. */
const SIGNS_OF_HARM: [name: string, amount: Measure, per: Measure][] = [
	["compactions a prompt", ({ compactions }) => compactions.length, prompts],
	["failed calls a call", ({ counts }) => counts.failed_calls, ({ counts }) => counts.calls],
	["interruptions a prompt", ({ counts }) => counts.interruptions, prompts],
	["requests a prompt", requests, prompts],
];

/** The edits are those of whoever runs this, whose sessions carry no name, or the one that the advice was for. */
export function checkApplied(edits: readonly AppliedEdit[], all: SessionSummary[], pricer: Pricer): AppliedCheck[] {
	return edits.map((edit) => {
		const own = all.filter(({ source, user }) => source === edit.source && (user === null || user === edit.user));
		const isLater = ({ threads }: SessionSummary): boolean => (threads[0]?.started_at ?? 0) > Date.parse(edit.at);
		const check = checkEdit(
			edit,
			own.filter((session) => !isLater(session)),
			own.filter(isLater),
			pricer,
		);
		return { ...check, says: describeApplied(check) };
	});
}

function checkEdit(
	{ change, saves_share, at, source, title, basis }: AppliedEdit,
	earlier: SessionSummary[],
	later: SessionSummary[],
	pricer: Pricer,
): Omit<AppliedCheck, "says"> {
	const known = { code: change.code, source, title, basis, at, sessions: later.length };
	const [before, since] = [earlier, later].map((own) => readHistory(source, own, {}, pricer)) as [History, History];
	// Errands that are kept inline leave no subagent's requests to count.
	const counted = change.code === "work-inline" ? since.threads : since.threads.filter((one) => isInScope(one, change));
	if (countRequests(listTerms(counted, since)) < FEWEST_REQUESTS)
		return { ...known, too_early: true, predicted_usd: null, realised_usd: null, mechanism: null, harm: null };
	const realised_usd = replayUndone({ ...since, habits: before.habits }, change);
	return {
		...known,
		too_early: false,
		predicted_usd: saves_share * (since.cost_usd + (realised_usd ?? 0)),
		realised_usd,
		mechanism: observe(change, before, since),
		harm: findHarm(earlier, later),
	};
}

function observe(change: Change, ...histories: [before: History, since: History]): AppliedCheck["mechanism"] {
	const { name, unit, rises, measure } = KINDS[change.code].mechanism(change);
	const [before = null, after = null] = histories.map((history) =>
		measure(
			history.threads.filter((thread) => isInScope(thread, change)),
			history,
		),
	);
	if (after === null) return null;
	// The sessions from before may have been deleted. A share was then at its wrong end, or there would have been no advice.
	const from = before ?? (unit === "share" ? Number(!rises) : change.was_tokens);
	if (from === undefined) return null;
	const least = LEAST_MOVE[unit] * (unit === "share" && rises ? 1 : from);
	return { name, unit, before, after, moved: (rises ? after - from : from - after) > least };
}

function findHarm(earlier: SessionSummary[], later: SessionSummary[]): AppliedCheck["harm"] {
	const drifts = SIGNS_OF_HARM.flatMap(([name, amount, per]) => {
		const rate = ({ threads }: SessionSummary): Rate => [total(threads, amount), total(threads, per)];
		const drift = measureDrift(earlier.map(rate), later.map(rate));
		return drift ? { name, ...drift } : [];
	});
	return drifts.length > 0 ? drifts.filter(({ after, high }) => after > high) : null;
}
