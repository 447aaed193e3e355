import { plural } from "@fanmeter/metering/figures";
import type { Change } from "../../recommend/types.js";
import { share, total } from "../../sums.js";
import { roughTokens } from "../../words/figures.js";
import { FEWEST_CASES, groupByType } from "../evidence.js";
import type { PackedThread } from "../packed.js";
import type { ChangeKind } from "../types.js";

export const SHARED_PREFIX: ChangeKind = {
	propose: (history) =>
		groupByType(history).flatMap(([agent_type, threads]) => {
			const cold = threads.flatMap(({ siblings }) => (siblings?.wroteCold ? siblings : []));
			if (cold.length < FEWEST_CASES) return [];
			const change: Change = { code: "shared-prefix", scope: { agent_type } };
			const prefix = total(cold, (one) => one.prefix) / cold.length;
			const message = `${plural(cold.length, "subagent")} wrote a prefix of ${roughTokens(prefix)} tokens that a sibling was writing too.`;
			const basis = cold.filter(({ seen }) => !seen).length * 2 > cold.length ? "ceiling" : "replay";
			const { saves_usd } = history.replay([change]);
			return { change, basis, saves_usd, title: `Start one ${agent_type} before its siblings`, message };
		}),
	alters,
	make(replay) {
		const [first] = replay.requests;
		const { siblings } = replay.thread;
		if (!first || !siblings) return;
		first.read = siblings.prefix;
		if (first.counts) replay.asideUsd += siblings.waitUsd;
	},
	mechanism: () => ({
		name: "subagents that wrote a sibling's prefix",
		unit: "share",
		rises: false,
		measure: (threads) => share(threads.filter(alters).length, threads.length),
	}),
};

function alters({ siblings }: PackedThread): boolean {
	return siblings?.wroteCold === true;
}
