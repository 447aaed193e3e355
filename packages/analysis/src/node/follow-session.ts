import { Bookmark } from "@fanmeter/stream-parser/node";
import { type Carry, carryOn } from "../live/carry.js";
import type { SessionState } from "../live/session-state.js";
import type { HistoryOptions } from "./options.js";

/**
 * What `readSessionState` would give, from what it last left in the cache and the lines since. Null where those do not
 * settle it. It needs no price list, so a bundle of it alone starts quickly.
 */
export function followSession(transcript: string, options: HistoryOptions): SessionState | null {
	const found = openBookmark(transcript, options)?.readOn();
	return found ? carryOn(found.note, found.growth, Date.now()) : null;
}

export function openBookmark(transcript: string, { cache, prices = {} }: HistoryOptions): Bookmark<Carry> | undefined {
	const key = `${cache?.version} ${JSON.stringify(prices)}`;
	return cache && new Bookmark(transcript, { source: "claude-code", folder: cache.folder, key });
}
