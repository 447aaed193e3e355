import { groupBy } from "@fanmeter/events";
import { formatCount, plural } from "@fanmeter/metering/figures";
import { total } from "../sums.js";
import type { BreakEven, CannotSay, Delegation, Payoff, Saving } from "../types.js";
import { roughPercent, roughTime, roughTokens, roughUsd } from "../words/figures.js";
import { LEAST_COVERED } from "./saving.js";

/** Each follows "a delegation" as well as a count of subagents. */
const OBSTACLES: Record<CannotSay, string> = {
	"no-spawn": "whose parent's request is not in the input",
	"never-ran": "that failed before any reply",
	"missing-usage": "with usage missing",
	unpriced: "on a model with no known price",
	running: "with no sign of an end",
	"too-deep": "nested too deeply",
};

/** Both ranges in words, such as "lost $1.20 to saved $3.10" and "saved 5 s to 2 min". */
export function describeSaving(saving: Saving): { dollars: string; time: string } {
	return {
		dollars: describeRange(saving.saved_low_usd, saving.saved_high_usd, roughUsd),
		time: hasSureTime(saving)
			? describeRange(saving.saved_low_seconds, saving.saved_high_seconds, roughTime)
			: "cannot say",
	};
}

/** A range of time that spans zero says nothing, so it is not given. */
function hasSureTime({ saved_low_seconds: low, saved_high_seconds: high }: Saving): boolean {
	return low !== null && high !== null && (low > 0 || high < 0);
}

function describeRange(low: number | null, high: number | null, format: (size: number) => string): string {
	if (low === null || high === null) return "cannot say";
	const zero = format(0);
	if (format(Math.abs(high)) === zero && format(Math.abs(low)) !== zero) return `lost up to ${format(-low)}`;
	if (format(Math.abs(low)) === zero) return `saved up to ${format(Math.abs(high))}`;
	if (low < 0 && high > 0) return `lost ${format(-low)} to saved ${format(high)}`;
	const sizes = new Set(low < 0 ? [-high, -low].map(format) : [low, high].map(format));
	return `${low < 0 ? "lost" : "saved"} ${[...sizes].join(" to ")}`;
}

export function describeDelegation(delegation: Delegation): string {
	const { cannot_say, verdict, adds_compaction } = delegation;
	if (cannot_say) return `Cannot say whether it paid: this is a delegation ${OBSTACLES[cannot_say]}.`;
	const label = { paid: "Worth it", lost: "Not worth it", unclear: "Too close to call" }[verdict];
	const compaction = adds_compaction ? " Inline, the work would have forced a compaction." : "";
	return `${label}: against the same work inline, it ${describeBoth(delegation)}.${compaction}`;
}

function describeBoth(saving: Saving): string {
	const { dollars, time } = describeSaving(saving);
	const clause = dollars.replace(/^lost (.*) to saved (.*)$/, "came out between $1 worse and $2 better");
	return hasSureTime(saving) ? `${clause}, and ${time}` : clause;
}

export function describeVerdict(overall: Payoff, delegations: Delegation[], compactions: number): string {
	const { verdict, cannot_say, timed, price_part_usd: price } = overall;
	const covered = overall.covered ?? 0;
	const sound = overall.delegations - cannot_say;
	if (overall.delegations === 0) return "Nothing was delegated, so there is nothing to replay.";
	const reasons = describeObstacles(delegations);
	if (sound === 0) return `Cannot say. No delegation can be replayed (${reasons}).`;
	const rest = `It leaves out ${reasons}.`;
	const basis = `${describeShare(covered)} of the subagents' dollars`;
	if (covered < LEAST_COVERED)
		return `Cannot say. A replay of ${plural(sound, "delegation")} covers only ${basis}. ${rest}`;
	const answer = { paid: "Yes.", lost: "No.", unclear: "Too close to call." }[verdict];
	const models = price > 0 ? `${roughUsd(price)} saved by cheaper` : `${roughUsd(-price)} lost to dearer`;
	const agents = total(delegations, ({ agent_ids, cannot_say }) => (cannot_say ? 0 : agent_ids.length));
	const counted = `${plural(sound, "delegation")}${agents > sound ? ` to ${plural(agents, "subagent")}` : ""}`;
	return [
		`${answer} Against the same work inline, ${counted} ${describeBoth(overall)}.`,
		verdict !== "unclear" &&
			overall[verdict] === 0 &&
			`None ${verdict} for sure by itself: this is one replay of them all, with all their work in the main thread.`,
		Math.abs(price) >= 0.005 && `That includes ${models} models.`,
		compactions > 0 && `Inline, the work would have forced or hastened ${plural(compactions, "compaction")}.`,
		hasSureTime(overall) && timed < sound && `The time is of the ${formatCount(timed)} that can be timed.`,
		`This rests on ${basis}.`,
		cannot_say > 0 && rest,
	]
		.filter(Boolean)
		.join(" ");
}

function describeObstacles(delegations: Delegation[]): string {
	const subagents = delegations.flatMap(({ cannot_say, agent_ids }) =>
		cannot_say ? agent_ids.map(() => cannot_say) : [],
	);
	return [...groupBy(subagents, (reason) => reason)]
		.sort(([, a], [, b]) => b.length - a.length)
		.map(
			([reason, { length }], at) =>
				`${at === 0 ? plural(length, "subagent") : formatCount(length)} ${OBSTACLES[reason]}`,
		)
		.join(", ");
}

function describeShare(share: number): string {
	if (share >= 0.995) return share === 1 ? "all" : "nearly all";
	return share < 0.005 ? "under 1%" : roughPercent(share);
}

export function describeBreakEven({ typical, points }: BreakEven): string {
	const start = `Your typical subagent takes ${roughTokens(typical.floor_tokens)} tokens to start, from a session of ${roughTokens(typical.context_tokens)}, and reads ${roughTokens(typical.work_tokens)}.`;
	const sizes = new Set(points.map(({ work_tokens }) => work_tokens));
	const [only] = sizes;
	const longest = formatCount(points.at(-1)?.later_requests ?? 0);
	if (sizes.size === 1 && only === null)
		return `${start} No amount of reading makes it pay, even with ${longest} requests still to come.`;
	if (sizes.size === 1) return `${start} It pays ${describeSize(only ?? 0)}, however long the session goes on.`;
	const changes = points.filter(({ work_tokens }, at) => at === 0 || work_tokens !== points[at - 1]?.work_tokens);
	const when = (later: number): string =>
		later === 1 ? "at a session's end" : `with ${formatCount(later)} requests still to come`;
	const paying = changes.flatMap(({ later_requests, work_tokens: size }) =>
		size === null ? [] : `${describeSize(size)} ${when(later_requests)}`,
	);
	const never = changes.flatMap(({ later_requests, work_tokens }) =>
		work_tokens === null ? when(later_requests) : [],
	);
	const sizesInTurn = paying.map((clause, at) =>
		at > 0 ? clause.replace(/^once it reads (\S+) tokens/, "$1") : clause,
	);
	return `${start} It pays ${sizesInTurn.join(", or ")}${never.length > 0 ? `, and never ${never.join(" or ")}` : ""}.`;
}

function describeSize(tokens: number): string {
	return tokens === 0 ? "however little it reads" : `once it reads ${roughTokens(tokens)} tokens`;
}
