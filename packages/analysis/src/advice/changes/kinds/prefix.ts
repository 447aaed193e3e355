import { groupBy } from "@fanmeter/events";
import { plural } from "@fanmeter/metering/figures";
import type { Change } from "../../recommend/types.js";
import { total } from "../../sums.js";
import { roughTokens } from "../../words/figures.js";
import { FIRST_PROMPT, listMainThreads, medianFloor } from "../evidence.js";
import type { PackedThread } from "../packed.js";
import { cutPrefix } from "../requests.js";
import type { Candidate, ChangeKind, History } from "../types.js";

/** A part that fewer sessions carried may not have been needed yet. */
const FEWEST_SESSIONS = 10;
/** A first prompt that is less than this much above the others' differs by its projects alone. */
const HEAVIER = 1.2;
const NOUNS: Record<string, string> = { tool: "tool", mcp: "MCP server", skill: "skill" };

export const PREFIX: ChangeKind = {
	propose(history) {
		const threads = listMainThreads(history);
		const unused = proposeUnused(threads, history);
		return unused.length > 0 ? unused : proposeColleagues(threads, history);
	},
	alters: (thread, change) => measureCut(thread, change) > 0,
	showsAtOnce: true,
	make({ thread, requests, caution }, change) {
		// A part's tokens are only its share of the prefix by bytes, and a colleague's prefix is a ceiling as it is.
		const doubt = change.parts ? caution ** -0.4 : 1;
		cutPrefix(requests, Math.round(measureCut(thread, change) * doubt));
	},
	undo({ thread, requests }, change) {
		const { tokens = 0, was_tokens = 0 } = change;
		const gone = Math.min(tokens - measureCut(thread, change), was_tokens - thread.floor);
		cutPrefix(requests, -Math.round(Math.max(0, gone)));
	},
	mechanism: () => FIRST_PROMPT,
};

function measureCut({ unused, floor }: PackedThread, { parts, tokens = 0, was_tokens = 0 }: Change): number {
	if (parts) return total(parts, (part) => unused[part] ?? 0);
	return Math.max(0, Math.min(tokens, floor - (was_tokens - tokens)));
}

function proposeUnused(threads: PackedThread[], history: History): Candidate[] {
	const carriers = groupBy(
		threads.flatMap(({ unused }) => Object.keys(unused)),
		(part) => part,
	);
	const parts = [...carriers].flatMap(([part, { length }]) =>
		length >= FEWEST_SESSIONS && history.isSpare(part) ? part : [],
	);
	const draft: Change = { code: "prefix", scope: "main", parts };
	const carrying = threads.filter((thread) => measureCut(thread, draft) > 0);
	if (carrying.length === 0) return [];
	const tokens = Math.round(total(carrying, (thread) => measureCut(thread, draft)) / carrying.length);
	const change = { ...draft, tokens, was_tokens: medianFloor(carrying) ?? 0 };
	const kinds = [...groupBy(parts, (part) => part.split(" ")[0] as string)];
	const named = new Intl.ListFormat("en-GB").format(
		kinds.map(([kind, own]) => plural(own.length, NOUNS[kind] ?? kind)),
	);
	const message = `They add ${roughTokens(tokens)} tokens to every request, and no agent called one in ${plural(carrying.length, "session")}.`;
	const { saves_usd } = history.replay([change]);
	return [{ change, basis: "estimate", saves_usd, title: `Leave out ${named} that you never use`, message }];
}

function proposeColleagues(threads: PackedThread[], history: History): Candidate[] {
	const [own, theirs] = [medianFloor(threads), history.colleaguesFloor];
	if (own === null || theirs === null || own < HEAVIER * theirs) return [];
	const change: Change = { code: "prefix", scope: "main", tokens: Math.round(own - theirs), was_tokens: own };
	const message = `Your sessions start with ${roughTokens(own)} tokens, and your leaner colleagues' with ${roughTokens(theirs)}.`;
	const { saves_usd } = history.replay([change]);
	return [
		{ change, basis: "ceiling", saves_usd, title: "Start sessions with as little as your colleagues do", message },
	];
}
