import { type Fault, type LedgerEntry, type Profile, startSimulator } from "@fanmeter/simulator";
import type { OwnCorpus } from "../corpus/schema.js";
import { speakingCodex } from "./codex.js";
import { lookUp } from "./look-up.js";
import { benchPolicy } from "./policy.js";
import { prime } from "./priming.js";

const simulatedPolicy = speakingCodex((request) => prime(request) ?? lookUp(request) ?? benchPolicy(request));

export interface SimulatedModel {
	url: string;
	/** What was billed since the last call. */
	takeLedger(): Promise<LedgerEntry[]>;
	close(): Promise<void>;
}

/** One simulator serves a whole experiment, so that its prompt cache carries from run to run as a real one does. */
export async function startSimulatedModel({ design, provenance, runs }: OwnCorpus): Promise<SimulatedModel> {
	const billed: LedgerEntry[] = [];
	const simulator = await startSimulator({
		policy: simulatedPolicy,
		speed: provenance?.sim_speed ?? 1,
		// A resume must not draw the first rounds' noise again.
		seed: ((design.seed ?? 0) + runs.length * 1_000_003) % 2 ** 31,
		faults: provenance?.sim_fault ? [provenance.sim_fault as Fault] : [],
		profile: provenance?.sim_profile as Profile,
		// Claude Code adds /v1 to ANTHROPIC_BASE_URL, and the AI SDK does not. A command may be either.
		optionalV1: design.arms.some(({ driver }) => driver === "command"),
		onBilled: (entry) => billed.push(entry),
	});
	return {
		url: simulator.url,
		async takeLedger() {
			await simulator.idle();
			return billed.splice(0);
		},
		close: () => simulator.close(),
	};
}
