import { promptTokens, type Usage } from "@fanmeter/events";
import { asDollars, asRow, type Row, readCount } from "../json.js";
import { isBefore } from "../releases.js";

/** Who wrote the counts, which tells how they overlap where no `total` does. */
export interface Origin {
	provider: string | null;
	model: string | null;
	version: string | null;
}

export interface Bill {
	usage: Usage;
	cost: number | null;
	/** A count is unknown, and stands as 0. */
	isShort: boolean;
}

/** Models on the user's own machine, and OpenCode's own service, all of whose prices it knows. */
const FREE_AT_ZERO = new Set<unknown>(["ollama", "lmstudio", "llama.cpp", "opencode"]);

/** OpenCode charges every model's long-context price from the first of these, and OpenAI only from the second. */
const LONG_PROMPT = 200_000;
const OPENAI_LONG_PROMPT = 272_000;

const isNegative = (count: unknown): boolean => typeof count === "number" && count < 0;

/** Reads the `tokens` and `cost` of a step or a message. */
export function readBill(bill: Row, { provider, model, version }: Origin): Bill {
	const tokens = asRow(bill.tokens);
	const cache = asRow(tokens.cache);
	const read = readCount(cache, "read");
	const written = readCount(cache, "write");
	// OpenCode takes the cache from the input and reasoning from the output, even where a provider had left them out.
	const isShort = isNegative(tokens.input) || isNegative(tokens.output);
	const input = isNegative(tokens.input) ? 0 : readCount(tokens, "input");
	const output = isNegative(tokens.output) ? 0 : readCount(tokens, "output");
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
	// OpenCode also writes 0 for a subscription, and for a model that it has no price for.
	if (bill.cost === 0 && (FREE_AT_ZERO.has(provider) || /[-:]free$/.test(model ?? "")))
		return { usage, cost: 0, isShort };
	const prompt = promptTokens(usage);
	const hasFalseTier = prompt > LONG_PROMPT && prompt <= OPENAI_LONG_PROMPT && /(^|[/.])gpt-\d/.test(model ?? "");
	// It charged twice for an overlap.
	const isMispriced = isShort || hasFalseTier || cachedInInput + reasoningInOutput > 0;
	return { usage, cost: isMispriced ? null : asDollars(bill.cost) || null, isShort };
}
