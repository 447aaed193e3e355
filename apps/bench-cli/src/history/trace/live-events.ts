import { type RunEvent, runEventSchema } from "@fanmeter/events";
import { StreamParser } from "@fanmeter/stream-parser";

export type EventReader = (chunk: Buffer) => RunEvent[];

/** Reads a client's stream, or a file of our own events if that is how `first` begins. */
export function readerFor(first: Buffer): EventReader {
	if (/^.*"type":\s*"run\.started"/.test(first.toString())) return ownEventReader();
	const parser = new StreamParser();
	return (chunk) => parser.push(chunk);
}

function ownEventReader(): EventReader {
	const decoder = new TextDecoder();
	let unfinished = "";
	return (chunk) => {
		const lines = decoder.decode(chunk, { stream: true }).split("\n");
		lines[0] = unfinished + lines[0];
		unfinished = lines.pop() ?? "";
		return lines.flatMap(parseEvent);
	};
}

function parseEvent(line: string): RunEvent[] {
	try {
		return [runEventSchema.parse(JSON.parse(line))];
	} catch {
		// The full read, which follows, warns of it.
		return [];
	}
}
