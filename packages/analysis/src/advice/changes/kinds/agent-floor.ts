import type { Change } from "../../recommend/types.js";
import { total } from "../../sums.js";
import { roughPercent, roughTokens } from "../../words/figures.js";
import { FEWEST_CASES, FIRST_PROMPT, groupByType, listTerms, medianFloor } from "../evidence.js";
import type { PackedThread } from "../packed.js";
import { cutPrefix } from "../requests.js";
import type { ChangeKind } from "../types.js";

/** About what a subagent of Claude Code starts with when its definition names four tools. */
export const LEAN_FLOOR_TOKENS = 3000;

export const AGENT_FLOOR: ChangeKind = {
	propose: (history) =>
		groupByType(history).flatMap(([agent_type, all]) => {
			const threads = all.filter(alters);
			const floor = medianFloor(threads) ?? 0;
			const floorShare =
				total(all, ({ siblings }) => siblings?.floorUsd ?? 0) / total(listTerms(all, { range: {} }), ({ usd }) => usd);
			if (threads.length < FEWEST_CASES || floorShare <= 0.5) return [];
			const tools = [...new Set(all.flatMap(({ siblings }) => siblings?.tools ?? []))].sort();
			const change: Change = { code: "agent-floor", scope: { agent_type }, tools, was_tokens: floor };
			const message = `It starts with ${roughTokens(floor)} tokens, which are ${roughPercent(floorShare)} of its bill. The ceiling assumes ${roughTokens(LEAN_FLOOR_TOKENS)}.`;
			const { saves_usd } = history.replay([change]);
			return { change, basis: "ceiling", saves_usd, title: `Give ${agent_type} only the tools it uses`, message };
		}),
	alters,
	showsAtOnce: true,
	make: ({ thread, requests }) => cutPrefix(requests, thread.floor - LEAN_FLOOR_TOKENS),
	undo: ({ thread, requests }, { was_tokens = 0 }) =>
		cutPrefix(requests, Math.round(Math.min(0, thread.floor - was_tokens))),
	mechanism: () => FIRST_PROMPT,
};

function alters({ forked, floor }: PackedThread): boolean {
	return !forked && floor > 2 * LEAN_FLOOR_TOKENS;
}
