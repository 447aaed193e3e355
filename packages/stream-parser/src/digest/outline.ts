import { MAIN } from "../facts/fact.js";
import type { Digest } from "./digest.js";

/** What a scan must know of a file even when its usage is already summarised. The index keeps this. */
export interface Outline extends Pick<Digest, "forked" | "lostLines"> {
	readable: boolean;
	sessions: string[];
	/** The sessions whose main transcript this is. */
	transcriptOf: string[];
	/** Hashes of every id by which another file could speak of the same usage. */
	keys: number[];
}

export function outlineOf({ sessions, events, logRows, opened, forked, lostLines }: Digest): Outline {
	const keys: number[] = [];
	for (const { id, threads, lastRequests } of sessions) {
		keys.push(hash(id));
		for (const { records } of threads) addHashes(keys, records.ids);
		for (const { link } of lastRequests) keys.push(hash(link.callId ?? ""));
	}
	const isStream = opened === null && sessions.some(({ claims }) => claims.some(({ kind }) => kind === "run"));
	const mains = isStream ? [] : sessions.filter(({ threads }) => threads.some(({ key }) => key === MAIN));
	return {
		readable: sessions.length + events.length + logRows.length > 0,
		sessions: sessions.map(({ id }) => id),
		transcriptOf: mains.map(({ id }) => id),
		keys,
		forked,
		lostLines,
	};
}

function addHashes(keys: number[], ids: string[]): void {
	for (let at = 0; at < ids.length; at++) keys.push(hash(ids[at] as string));
}

/** FNV-1a, since calling into zlib costs more than hashing an id does. A collision only makes two groups one. */
function hash(id: string): number {
	let sum = 0x811c9dc5 | 0;
	for (let at = 0; at < id.length; at++) sum = Math.imul(sum ^ id.charCodeAt(at), 0x01000193);
	return sum;
}
