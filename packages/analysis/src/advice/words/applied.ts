import { dayNamer } from "@fanmeter/metering";
import { plural } from "@fanmeter/metering/figures";
import type { AppliedCheck } from "../check/types.js";
import { roughPercent, roughTokens, roughUsd } from "./figures.js";

const UNITS = { share: roughPercent, tokens: (tokens: number) => `${roughTokens(tokens)} tokens`, count: roughRate };

export function describeApplied(check: Omit<AppliedCheck, "says">): string {
	const { title, at, sessions, too_early, mechanism, harm } = check;
	const opening = `${title}, applied on ${dayNamer()(Date.parse(at))}:`;
	if (too_early) return `${opening} too early to tell, with ${plural(sessions, "session")} since.`;
	return [opening, describeSaving(check), mechanism && describeMechanism(mechanism), describeHarm(harm)]
		.filter(Boolean)
		.join(" ");
}

function describeSaving({ sessions, basis, predicted_usd, realised_usd }: Omit<AppliedCheck, "says">): string {
	const since = `the ${plural(sessions, "session")} since`;
	const predicted = `${basis === "ceiling" ? "at most " : ""}${roughUsd(predicted_usd ?? 0)} predicted`;
	if (realised_usd === null) return `${predicted} over ${since}. No replay can tell what it did save.`;
	const realised = `${realised_usd < 0 ? "lost" : "saved"} ${roughUsd(Math.abs(realised_usd))}`;
	return `it ${realised} over ${since}${basis === "ceiling" ? " if the work was the same" : ""}, against ${predicted}.`;
}

function describeMechanism({ name, unit, before, after, moved }: NonNullable<AppliedCheck["mechanism"]>): string {
	const figures = `${name}: ${before === null ? "" : `${UNITS[unit](before)} before, `}${UNITS[unit](after)} now`;
	return `It ${moved ? "took effect" : "has not taken effect"} (${figures}).`;
}

function describeHarm(harm: AppliedCheck["harm"]): string {
	if (!harm) return "It is too early to tell of any harm.";
	if (harm.length === 0) return "There is no sign of harm.";
	const signs = harm.map(
		({ name, before, after, high }) =>
			`${name} rose from ${roughRate(before)} to ${roughRate(after)}, where drift gives up to ${roughRate(high)}`,
	);
	return `Possible harm: ${signs.join("; ")}.`;
}

function roughRate(rate: number): string {
	return `${Number(rate.toPrecision(2))}`;
}
