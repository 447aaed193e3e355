import { formatCount, formatLimit } from "@fanmeter/metering/figures";
import type { ApiError } from "../api.js";

export type Shortfall = NonNullable<ApiError["error"]["shortfall"]>;

export const formatTokens = (tokens: number): string => `${formatCount(tokens)} tokens`;

/** Why a message was refused. The server names the time in UTC, and the page on its reader's clock. */
export function describeShortfall({ name, budget, left, needed }: Shortfall, resetsAt: string): string {
	const { format, step } = name === "daily_budget_usd" ? DOLLARS : TOKENS;
	const whole = `daily budget of ${format(budget)} (${name})`;
	if (needed > budget && budget > 0) {
		return `Your whole ${whole} is less than a reply here may cost. Shorten the conversation, or ask for more.`;
	}
	if (left < step) return `Your ${whole} is spent. It resets at ${resetsAt}.`;
	const [down, up] = [Math.floor(left / step + 1e-6) * step, Math.ceil(needed / step) * step];
	return `Only ${format(down)} of your ${whole} is left, and a reply here needs ${format(up)}. It resets at ${resetsAt}.`;
}

const DOLLARS = { format: formatLimit, step: 0.01 };
const TOKENS = { format: formatTokens, step: 100 };
