import type { LedgerEntry } from "@fanmeter/simulator";
import { median } from "@fanmeter/stats";
import { type Arm, type SimulatedRun, simulateRuns } from "./corpus.js";

/** What an arm's wall clock waits for, whatever the model's rates are. Medians over runs. */
interface Path {
	requests: number;
	uncached_tokens: number;
	output_tokens: number;
	/** The wall clock outside those requests: Claude Code's start, its tools and its exit. */
	client_seconds: number;
}

export interface Observation extends Record<Arm, Path> {
	load: number;
}

/** Runs both arms at 4 units without noise, and takes their critical paths from the simulator's ledger. */
export function observe(bytesPerToken: number): Observation {
	const runs = simulateRuns(4, { bytesPerToken, noise: 0 });
	const pathOf = (arm: Arm): Path => {
		const paths = runs.filter((run) => run.arm === arm).map(criticalPath);
		const typical = (figure: keyof Path): number => Number(median(paths.map((path) => path[figure])).toFixed(2));
		return {
			requests: typical("requests"),
			uncached_tokens: typical("uncached_tokens"),
			output_tokens: typical("output_tokens"),
			client_seconds: typical("client_seconds"),
		};
	};
	return { fanout: pathOf("fanout"), inline: pathOf("inline"), load: runs[0]?.load ?? 0 };
}

/** The parent's requests, and those of the subagent that ended last. */
function criticalPath({ ledger, wall }: SimulatedRun): Path {
	const lastAgent = ledger.findLast(({ agent_id }) => agent_id !== null)?.agent_id;
	const path = ledger.filter(({ agent_id }) => agent_id === null || agent_id === lastAgent);
	const total = (of: (entry: LedgerEntry) => number): number => path.reduce((sum, entry) => sum + of(entry), 0);
	return {
		requests: path.length,
		uncached_tokens: total(
			({ usage }) => usage.input_tokens + usage.cache_write_5m_tokens + usage.cache_write_1h_tokens,
		),
		output_tokens: total(({ usage }) => usage.output_tokens),
		client_seconds: wall - total(({ started_at, ended_at }) => ended_at - started_at) / 1000,
	};
}
