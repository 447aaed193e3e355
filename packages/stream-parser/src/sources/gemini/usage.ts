import type { Usage } from "@fanmeter/events";
import { BadRowError } from "../json.js";

/** `prompt` includes what was cached, and `output` includes thoughts. */
export function splitUsage({ prompt, cached, output }: Record<"prompt" | "cached" | "output", number>): Usage {
	if (cached > prompt) throw new BadRowError("it has more cached tokens than input tokens");
	return {
		input_tokens: prompt - cached,
		cache_write_5m_tokens: 0,
		cache_write_1h_tokens: 0,
		cache_read_tokens: cached,
		output_tokens: output,
	};
}
