import type { Usage } from "@fanmeter/events";

/** An id of random characters is at least this long. */
const UNIQUE_LENGTH = 16;

/**
 * Some gateways give every reply one id, or draw it from a few hundred. Their requests are told apart by their prompt
 * counts, which every line and every copy of one reply repeats.
 */
export function requestIdOf(messageId: string, usage: Usage): string {
	if (messageId.length >= UNIQUE_LENGTH || messageId.startsWith("msg_")) return messageId;
	const written = usage.cache_write_5m_tokens + usage.cache_write_1h_tokens;
	return `${messageId}:${usage.input_tokens}:${written}:${usage.cache_read_tokens}`;
}
