import { existsSync } from "node:fs";
import { UsageError } from "../cli/failure.js";

const SESSION_ID = /^\w[\w-]*$/;

/** A word that names no file is a session's id, or the start of one. */
export function sortNames(names: string[]): { paths: string[]; sessions: string[] } {
	const sessions = names.filter((name) => SESSION_ID.test(name) && !existsSync(name));
	return { paths: names.filter((name) => !sessions.includes(name)), sessions };
}

export function explainMissing(error: Error & { code?: string }): never {
	if (error.code !== "no_session") throw error;
	throw new UsageError(`${error.message} No file has that name either. fanmeter meter --by session lists the ids.`);
}
