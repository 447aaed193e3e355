import { formatCount, formatLimit, plural } from "@fanmeter/metering/figures";
import type { Outcome } from "../api/types.js";

type Delegation = NonNullable<Outcome["delegations"]>[number];

// A replay is no more exact than this.
const roughly = (size: number): number => Number(size.toPrecision(2));

export function nameTasks({ agent_ids, goals = [] }: Delegation): string {
	if (goals.length === 0) return plural(agent_ids.length, "task");
	const names = goals.map((goal) => `“${goal}”`);
	const more = agent_ids.length - goals.length;
	return new Intl.ListFormat("en-GB").format(more > 0 ? [...names, `${formatCount(more)} more`] : names);
}

/** Ends a sentence that begins with the tasks. It never says "paid", which beside a bill would read as a payment. */
export function describePayoff(delegation: Delegation): string {
	const dollars = compare(delegation.saved_low_usd, delegation.saved_high_usd, formatLimit);
	if (dollars === undefined) return `: ${delegation.message}`;
	const { saved_low_seconds: low, saved_high_seconds: high } = delegation;
	// A time that could go either way is not worth the words.
	const time = (low ?? 0) * (high ?? 0) > 0 ? compare(low, high, (seconds) => `${seconds} s`) : undefined;
	return ` cost ${dollars} than working alone${time === undefined ? "" : `, and took ${time}`}.`;
}

function compare(low: number | null, high: number | null, format: (size: number) => string): string | undefined {
	if (low === null || high === null) return undefined;
	const say = (saving: number): string => format(roughly(Math.abs(saving)));
	if (low < 0 && high > 0) return `between ${say(high)} less and ${say(low)} more`;
	const sizes = new Set((low < 0 ? [high, low] : [low, high]).map(say));
	return `${[...sizes].join(" to ")} ${low < 0 ? "more" : "less"}`;
}
