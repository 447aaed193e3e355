import { MAIN } from "../sources/facts.js";
import type { Digest, SessionDigest } from "./digest.js";

/** What a scan must know of a file even when its usage is already summarised. */
export interface Outline extends Pick<Digest, "losses" | "unrecognised" | "whole"> {
	sessions: SessionOutline[];
	/** Its events and its rows of a cost log. They hold text, so no index keeps them. */
	own?: Pick<Digest, "events" | "logRows">;
	problem?: undefined;
}

interface SessionOutline extends Pick<SessionDigest, "id" | "source" | "stream" | "parent" | "project" | "copied"> {
	/** It holds the session's own thread, and not only subagents'. */
	hasMain: boolean;
}

export function outlineDigest({ sessions, losses, unrecognised, events, logRows, whole }: Digest): Outline {
	const outline: Outline = {
		sessions: sessions.map(({ id, source, stream, parent, project, copied, threads }) => {
			return { id, source, stream, parent, project, copied, hasMain: threads.some(({ key }) => key === MAIN) };
		}),
		losses,
		unrecognised,
	};
	if (events.length + logRows.length > 0) outline.own = { events, logRows };
	if (whole) outline.whole = whole;
	return outline;
}

/** Hashes of every id by which another file could speak of the same usage, as two words each. */
export function hashIds(sessions: SessionDigest[]): Int32Array {
	const ids = [...new Set(sessions.flatMap(({ id, parent }) => [id, parent ?? id]))];
	for (const { threads, results, claims } of sessions) {
		// No id ties a fork's stream to its original's, whose bill it may state.
		if (claims.some((claim) => claim.scope === "run" && claim.resumable)) ids.push("resumable");
		for (const { records } of threads) records.forEach(({ request_id }) => void ids.push(request_id));
		for (const { callId } of results) ids.push(callId);
	}
	return hashAll(ids);
}

export function hashAll(ids: string[]): Int32Array {
	const keys = new Int32Array(ids.length * 2);
	ids.forEach((id, index) => void hash(id, keys, index * 2));
	return keys;
}

/** FNV-1a, under two multipliers. Calling into zlib costs more than that, and a collision only makes two groups one. */
function hash(id: string, into: Int32Array, position: number): void {
	let low = 0x811c9dc5 | 0;
	let high = low;
	for (let at = 0; at < id.length; at++) {
		const code = id.charCodeAt(at);
		low = Math.imul(low ^ code, 0x01000193);
		high = Math.imul(high ^ code, 0x5bd1e995);
	}
	into[position] = low ^ (high >>> 16);
	into[position + 1] = high;
}
