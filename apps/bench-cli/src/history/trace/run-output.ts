import type { Trace } from "@fanmeter/analysis";

/** What is printed of one run. Long lists are bytes, ready to be written. */
export interface RunOutput {
	trace?: Trace;
	parts: Uint8Array[];
}

/** These bytes have a buffer of their own, where a pooled one would be copied whole between threads. */
export const encode = (text: string): Uint8Array => new TextEncoder().encode(text);

export function withoutLists(trace: Trace): Trace {
	return { ...trace, runs: [], agents: [], tool_calls: [], requests: [], critical_path: [] };
}
