import { asText, type Row, readTime } from "../json.js";

/** A fork or a subagent begins with its parent's rows, usage included, often under new timestamps. */
export interface Copy {
	/** The ordinal of the thread's first own row, where Codex states it. In a file that it migrated, this is the end. */
	border: number | null;
	/** When the thread's id was made. */
	createdAt: number | null;
	/** The latest time of a row so far. Null once something better than time tells the rows apart. */
	writtenAt: number | null;
}

/** A copy is written in one go, and no model answers this quickly. */
const LONGEST_PAUSE_MS = 1000;
const FIRST_RELEASE = Date.UTC(2025, 3);
const TIMED_ID = /^[\da-f]{8}-[\da-f]{4}-7/;

export function openCopy(threadId: string, time: number | null, border: number | null): Copy {
	const idTime = readIdTime(threadId);
	// The ids of a file that was made anonymous tell no time.
	const createdAt = idTime !== null && idTime > FIRST_RELEASE ? idTime : null;
	return { border, createdAt, writtenAt: time };
}

/** Whether this is the thread's first own row. */
export function endsCopy(copy: Copy, row: Row, payload: Row): boolean {
	if (copy.border !== null && typeof row.ordinal === "number" && row.ordinal >= copy.border) return true;
	const turnAt = readIdTime(asText(payload.turn_id));
	if (turnAt !== null && copy.createdAt !== null) {
		copy.writtenAt = null;
		return turnAt >= copy.createdAt;
	}
	const time = copy.writtenAt === null ? null : readTime(row);
	if (time === null || copy.writtenAt === null) return false;
	const pause = time - copy.writtenAt;
	copy.writtenAt = Math.max(time, copy.writtenAt);
	return pause > LONGEST_PAUSE_MS;
}

/** Codex can import another client's session, whose turns were billed there. */
export function isImportedTurn(turnId: string | null, afterImport: boolean): boolean {
	return turnId?.startsWith("external-import-turn-") === true || (afterImport && readIdTime(turnId) === null);
}

/** Ids of threads and turns are UUIDs of version 7, which begin with the time in milliseconds. */
function readIdTime(id: string | null): number | null {
	return id !== null && TIMED_ID.test(id) ? Number.parseInt(id.slice(0, 8) + id.slice(9, 13), 16) : null;
}
