import { MAIN } from "../sources/facts.js";
import type { Digest, SessionDigest } from "./digest.js";

/** What a scan must know of a file even when its usage is already summarised. */
export interface Outline extends Pick<Digest, "losses" | "unrecognised"> {
	sessions: SessionOutline[];
	/** It holds events or rows of a cost log. */
	hasOwnRows: boolean;
	/** Hashes of every id by which another file could speak of the same usage. */
	keys: number[];
}

interface SessionOutline
	extends Pick<SessionDigest, "id" | "source" | "stream" | "parent" | "project" | "opened" | "copied"> {
	/** It holds the session's own thread, and not only subagents'. */
	hasMain: boolean;
}

export function outlineDigest(digest: Digest): Outline {
	const { sessions, losses, unrecognised } = digest;
	const keys: number[] = [];
	for (const { id, parent, threads, results } of sessions) {
		keys.push(hash(id));
		if (parent !== null) keys.push(hash(parent));
		for (const { records } of threads) for (const { request_id } of records) keys.push(hash(request_id));
		for (const { callId } of results) keys.push(hash(callId));
	}
	return {
		sessions: sessions.map(({ id, source, stream, parent, project, opened, copied, threads }) => {
			return { id, source, stream, parent, project, opened, copied, hasMain: threads.some(({ key }) => key === MAIN) };
		}),
		hasOwnRows: hasOwnRows(digest),
		keys,
		losses,
		unrecognised,
	};
}

export function hasOwnRows({ events, logRows }: Digest): boolean {
	return events.length + logRows.length > 0;
}

/** FNV-1a, since calling into zlib costs more than hashing an id does. A collision only makes two groups one. */
function hash(id: string): number {
	let sum = 0x811c9dc5 | 0;
	for (let at = 0; at < id.length; at++) sum = Math.imul(sum ^ id.charCodeAt(at), 0x01000193);
	return sum;
}
