import { getSystemErrorMap } from "node:util";
import type { Loss } from "../digest/digest.js";
import { MAX_DEPTH } from "../limits.js";

export interface Warning {
	code: string;
	message: string;
}

const MAX_LOSSES_NAMED = 20;

export function warnUnreadable(path: string, cause: string): Warning {
	return { code: "unreadable", message: `${path} was left out: ${cause}.` };
}

export function warnUnrecognised(path: string): Warning {
	return { code: "unrecognised", message: `${path} was left out: it is in no format that fanmeter reads.` };
}

export function warnTooDeep(session: string): Warning {
	const remedy = "They are billed, and shown under its main thread. Check that its files are not damaged";
	return { code: "too-deep", message: `Session ${session} has agents nested more than ${MAX_DEPTH} deep. ${remedy}.` };
}

export function warnOfLosses(path: string, losses: Loss[]): Warning[] {
	const named = losses.slice(0, MAX_LOSSES_NAMED).map(({ line, cause }) => {
		if (line === null) return `A part of ${path} was left out: ${cause}.`;
		return `${path}:${line}: line ${line} was left out, as ${cause}.`;
	});
	const unit = losses[0]?.line === null ? "parts" : "lines";
	if (losses.length > named.length) named.push(`${path}: ${losses.length - named.length} more ${unit} were left out.`);
	return named.map((message) => ({ code: "bad-line", message }));
}

/** The system's words for a failed file operation. Any other error is a bug, and is passed on. */
export function explainFailure(error: unknown): string {
	const cause = getSystemErrorMap().get((error as NodeJS.ErrnoException).errno ?? 0)?.[1];
	if (cause === undefined) throw error;
	return cause;
}
