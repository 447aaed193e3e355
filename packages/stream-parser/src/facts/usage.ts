import type { RequestRecord, StatedTotal, Usage } from "@fanmeter/events";
import { asRow, type Row } from "../lines/json.js";

/** A count that no API could have returned. The line is reported and left out, since any guess would be a wrong number. */
export class BadCountError extends Error {}

export function readCount(row: Row, field: string): number {
	const value = row[field] ?? 0;
	if (Number.isSafeInteger(value) && (value as number) >= 0) return value as number;
	throw new BadCountError(`its ${field} is not a count`);
}

export function readDollars(value: unknown): number | null {
	return typeof value === "number" && value >= 0 && Number.isFinite(value) ? value : null;
}

export function readUsage(usage: Row): Usage {
	const split = asRow(usage.cache_creation);
	return usageOf({
		hour: readCount(split, "ephemeral_1h_input_tokens"),
		minutes: readCount(split, "ephemeral_5m_input_tokens"),
		written: readCount(usage, "cache_creation_input_tokens"),
		input: readCount(usage, "input_tokens"),
		read: readCount(usage, "cache_read_input_tokens"),
		output: readCount(usage, "output_tokens"),
	});
}

/** Writes of no stated lifetime are 5-minute writes, the API's default. */
export function usageOf(counts: Record<"input" | "written" | "minutes" | "hour" | "read" | "output", number>): Usage {
	const written = counts.written || counts.hour + counts.minutes;
	return {
		input_tokens: counts.input,
		cache_write_5m_tokens: Math.max(0, written - counts.hour),
		cache_write_1h_tokens: Math.min(counts.hour, written),
		cache_read_tokens: counts.read,
		output_tokens: counts.output,
	};
}

export function readSpeed(usage: Row): RequestRecord["speed"] {
	return usage.speed === "fast" ? "fast" : "standard";
}

export function readModelUsage(modelUsage: unknown): StatedTotal[] {
	return Object.entries(asRow(modelUsage)).map(([model, value]) => {
		const row = asRow(value);
		const hour = "cacheCreationEphemeral1hInputTokens";
		return {
			model,
			input_tokens: readCount(row, "inputTokens"),
			cache_write_tokens: readCount(row, "cacheCreationInputTokens"),
			cache_write_1h_tokens: typeof row[hour] === "number" ? readCount(row, hour) : null,
			cache_read_tokens: readCount(row, "cacheReadInputTokens"),
			output_tokens: readCount(row, "outputTokens"),
			cost_usd: readDollars(row.costUSD),
		};
	});
}

/** A spawn's result names no request. Its prompt counts do, as an agent's prompt grows with every request. */
export function samePrompt(a: Usage, b: Usage): boolean {
	return (
		a.input_tokens === b.input_tokens &&
		a.cache_read_tokens === b.cache_read_tokens &&
		a.cache_write_5m_tokens + a.cache_write_1h_tokens === b.cache_write_5m_tokens + b.cache_write_1h_tokens
	);
}
