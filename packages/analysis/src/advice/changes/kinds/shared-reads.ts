import { plural } from "@fanmeter/metering/figures";
import type { Change } from "../../recommend/types.js";
import { share, total } from "../../sums.js";
import { roughTokens } from "../../words/figures.js";
import { FEWEST_CASES, groupByType } from "../evidence.js";
import type { PackedThread } from "../packed.js";
import { HIT } from "../requests.js";
import type { ChangeKind } from "../types.js";

export const SHARED_READS: ChangeKind = {
	propose: (history) =>
		groupByType(history).flatMap(([agent_type, threads]) => {
			const readers = threads.filter((thread) => repeatedBy(thread) > 0);
			if (readers.length < FEWEST_CASES) return [];
			const change: Change = { code: "shared-reads", scope: { agent_type } };
			const message = `${plural(readers.length, "subagent")} read ${roughTokens(total(readers, repeatedBy))} tokens of files that a sibling had read too.`;
			const title = `Give ${agent_type} the files that its siblings all read`;
			return { change, basis: "replay", saves_usd: history.replay([change]).saves_usd, title, message };
		}),
	alters: ({ siblings }) => Boolean(siblings?.pack),
	make(replay) {
		const { siblings } = replay.thread;
		if (!siblings?.pack) return;
		const { tokens, own, writes } = siblings.pack;
		let ahead = tokens;
		for (const request of replay.requests) {
			ahead -= own[request.index] ?? 0;
			request.prompt += ahead;
			if (request.index > 0 || request.read === HIT) continue;
			if (!writes) request.read += tokens;
			// `shared-prefix` may have paid for the wait already.
			if (request.counts) replay.asideUsd = siblings.waitUsd;
		}
	},
	mechanism: () => ({
		name: "files that a sibling read too",
		unit: "tokens",
		rises: false,
		measure: (threads) => share(total(threads, repeatedBy), threads.length),
	}),
};

function repeatedBy({ siblings }: PackedThread): number {
	return siblings?.pack?.repeated ?? 0;
}
