import type { Trace } from "@fanmeter/analysis";

/** What is printed of one run. Long lists are bytes, ready to be written. */
export interface RunOutput {
	trace?: Trace;
	parts: Uint8Array[];
}

/** A run's text as one string would be slow to build and to collect, and one wide character would double all of it. */
const ITEMS_AT_ONCE = 16;

/** A list's text as bytes, between a head and a tail. `render` gives the text of some of its items. */
export function encodeList<Item>(
	items: Item[],
	render: (some: Item[]) => string,
	{ head = "", separator = "", tail = "" } = {},
): Uint8Array {
	const pieces = [Buffer.from(head)];
	for (let at = 0; at < items.length; at += ITEMS_AT_ONCE) {
		if (at > 0) pieces.push(Buffer.from(separator));
		pieces.push(Buffer.from(render(items.slice(at, at + ITEMS_AT_ONCE))));
	}
	const bytes = Buffer.concat([...pieces, Buffer.from(tail)]);
	// A pooled buffer cannot be moved between threads.
	return bytes.length < bytes.buffer.byteLength ? new Uint8Array(bytes) : bytes;
}

export function withoutLists(trace: Trace): Trace {
	return { ...trace, runs: [], agents: [], tool_calls: [], requests: [], critical_path: [] };
}
