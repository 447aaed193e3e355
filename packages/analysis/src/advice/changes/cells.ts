import type { Pricer } from "@fanmeter/metering";
import type { SessionThreads } from "../replay/spawns.js";
import { outlasts, type Step } from "../replay/steps.js";
import { COMPACT_AT_TOKENS, listCombinations } from "./changes.js";
import { findCheaperModel } from "./cheaper-model.js";
import { findPossibleChanges, replayChanges, type Subject } from "./replay-changes.js";
import { findKinships } from "./siblings.js";

export function emptyEvidence() {
	return {
		agents: 0,
		requests: 0,
		usd: 0,
		floor_tokens: 0,
		floor_usd: 0,
		/** Pauses that an hour's cache outlasts and five minutes' does not, and how many of them ended in a rebuild. */
		pauses: 0,
		expiries: 0,
		cold_starts: 0,
		cold_tokens: 0,
		unseen_prefixes: 0,
		pack_readers: 0,
		repeated_tokens: 0,
		long_requests: 0,
		long_tokens: 0,
		fast_requests: 0,
	};
}

export type Evidence = ReturnType<typeof emptyEvidence>;

/** One day of the threads of one type that allow the same changes. */
export interface ChangeCell {
	day: string;
	source: string;
	/** Null for a main thread. */
	agent_type: string | null;
	cheaper_model: string | null;
	possible: number;
	/**
	 * What each set of the possible changes saves. Which of them to advise is known only once all sessions are in, and
	 * savings overlap, so every set is replayed beforehand.
	 */
	saved: Record<number, number>;
	/** Counts of zero are left out. */
	evidence: Partial<Evidence>;
}

type DayNamer = (time: number | null) => string;

export function replayAllChanges(session: SessionThreads, pricer: Pricer, nameDay: DayNamer): ChangeCell[] {
	const cells = new Map<string, ChangeCell & { evidence: Evidence }>();
	const kinships = findKinships(session);
	for (const thread of session.threads) {
		const { agent, steps } = thread;
		if (steps.length === 0 || agent.thread === "upkeep") continue;
		const cheaperModel = agent.thread === "subagent" && !agent.forked ? findCheaperModel(thread, pricer) : null;
		const subject = { thread, kinship: kinships.get(thread), cheaperModel };
		const possible = findPossibleChanges(subject);
		const source = agent.charges[0]?.session.source ?? "unknown";
		const agent_type = agent.thread === "main" ? null : agent.agent_type;
		let cell: (ChangeCell & { evidence: Evidence }) | undefined;
		const cellByStep = steps.map((step, index) => {
			const day = nameDay(step.record.time);
			if (cell?.day !== day) {
				const key = JSON.stringify([day, agent_type, cheaperModel, possible]);
				const keys = { day, source, agent_type, cheaper_model: cheaperModel, possible };
				cell = cells.get(key) ?? { ...keys, saved: {}, evidence: emptyEvidence() };
				cells.set(key, cell);
			}
			addEvidence(cell.evidence, step, index, subject);
			return cell;
		});
		for (const set of listCombinations(possible)) {
			replayChanges(subject, set, pricer, (index, usd) => {
				const { saved } = cellByStep[index] as ChangeCell;
				saved[set] = (saved[set] ?? 0) + usd;
			});
		}
	}
	return [...cells.values()].map((cell) => ({
		...cell,
		evidence: Object.fromEntries(Object.entries(cell.evidence).filter(([, count]) => count !== 0)),
	}));
}

function addEvidence(sum: Evidence, step: Step, index: number, { thread, kinship }: Subject): void {
	const { record, prompt, gap } = step;
	const floor = Math.min(prompt, thread.floor);
	sum.requests++;
	sum.usd += step.usd;
	if (record.speed === "fast") sum.fast_requests++;
	if (outlasts(gap, "5m") && !outlasts(gap, "1h")) {
		sum.pauses++;
		if (step.cause === "expired") sum.expiries++;
	}
	if (prompt > COMPACT_AT_TOKENS) {
		sum.long_requests++;
		sum.long_tokens += prompt;
	}
	if (index > 0) return;
	sum.agents++;
	sum.floor_usd += thread.floorUsd;
	sum.floor_tokens += floor;
	if (kinship?.pack?.repeated) {
		sum.pack_readers++;
		sum.repeated_tokens += kinship.pack.repeated;
	}
	if (!kinship?.wroteCold) return;
	sum.cold_starts++;
	sum.cold_tokens += kinship.prefix;
	if (!kinship.seen) sum.unseen_prefixes++;
}
