import type { Usage } from "@fanmeter/events";
import { asDollars, asRow, type Row, readCount } from "../json.js";
import { isBefore } from "../releases.js";

/** Who wrote the counts, which tells how they overlap where no `total` does. */
export interface Origin {
	provider: string | null;
	version: string | null;
}

/** Reads the `tokens` and `cost` of a step or a message. */
export function readBill(bill: Row, { provider, version }: Origin): { usage: Usage; cost: number | null } {
	const tokens = asRow(bill.tokens);
	const cache = asRow(tokens.cache);
	const read = readCount(cache, "read");
	const written = readCount(cache, "write");
	const input = readCount(tokens, "input");
	const output = readCount(tokens, "output");
	const reasoning = readCount(tokens, "reasoning");
	const total = readCount(tokens, "total");

	// Old releases keep the provider's counts. All but Anthropic's have the cache in the input, all but Google's have
	// reasoning in the output.
	const rawInput = total === 0 && isBefore(version, "1.0.62") && !/anthropic|bedrock/.test(provider ?? "");
	const rawOutput =
		total > 0
			? total <= input + read + written + output
			: isBefore(version, "1.4.0") && !provider?.startsWith("google");
	const cachedInInput = rawInput && input >= read ? read : 0;
	const reasoningInOutput = rawOutput && output >= reasoning ? reasoning : 0;
	const usage = {
		input_tokens: input - cachedInInput,
		cache_write_5m_tokens: written,
		cache_write_1h_tokens: 0,
		cache_read_tokens: read,
		output_tokens: output + reasoning - reasoningInOutput,
	};
	// OpenCode charged twice for an overlap. It writes 0 for a subscription, and for a model that it has no price for.
	return { usage, cost: cachedInInput + reasoningInOutput > 0 ? null : asDollars(bill.cost) || null };
}
