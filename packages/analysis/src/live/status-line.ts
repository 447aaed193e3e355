import { formatSpend, formatUsd } from "@fanmeter/metering/figures";
import { isRunning, type SessionState } from "./session-state.js";

/** Such as `$4.12 · subagents 38%, 2 running · cache cold at 14:32 (next request +$0.6100)`. */
export function wordStatus(state: SessionState, now: number): string {
	const cost = `${state.simulated ? "simulated " : ""}${formatSpend(state.total)}`;
	return [cost, wordSubagents(state, now), wordCache(state, now)].filter(Boolean).join(" · ");
}

function wordSubagents({ subagents, total }: SessionState, now: number): string {
	if (subagents.length === 0) return "no subagents";
	const spent = subagents.reduce((sum, { cost_usd }) => sum + cost_usd, 0);
	const running = `${subagents.filter((agent) => isRunning(agent, now)).length} running`;
	return total.unpriced_requests > 0 || total.cost_usd === 0
		? `subagents: ${running}`
		: `subagents ${Math.round((100 * spent) / total.cost_usd)}%, ${running}`;
}

/** Claude Code redraws the line only when something happens, so it names the time and does not count down. */
function wordCache({ cache }: SessionState, now: number): string | null {
	if (!cache) return null;
	const extra = cache.rebuild_usd === null ? "" : ` (next request +${formatUsd(cache.rebuild_usd)})`;
	return now < cache.cold_at
		? `cache cold at ${new Date(cache.cold_at).toTimeString().slice(0, 5)}${extra}`
		: `cache is cold${extra}`;
}
