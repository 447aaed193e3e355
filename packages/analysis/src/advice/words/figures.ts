import { formatCompact, formatLimit, formatSeconds } from "@fanmeter/metering/figures";

// A replay is an estimate, so its figures are given with few digits.

export function roughUsd(usd: number): string {
	return formatLimit(Math.abs(usd) >= 0.1 ? Number(usd.toFixed(2)) : Number(usd.toPrecision(2)));
}

export function roughTokens(tokens: number): string {
	return formatCompact(Number(tokens.toPrecision(2)));
}

export function roughPercent(share: number): string {
	return `${Math.round(share * 100)}%`;
}

export function roughTime(seconds: number): string {
	if (seconds < 90) return `${Math.round(seconds)} s`;
	return seconds < 5400 ? `${Math.round(seconds / 60)} min` : formatSeconds(seconds).replace(" 0 min", "");
}
