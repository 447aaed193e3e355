import { randomBytes } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { UsageError } from "../cli/failure.js";
import { KEY_FILE } from "../history/data-folder.js";

/** A short key could be guessed, and with it any name that can be. */
const SHORTEST_KEY = 16;

/** The team's key, or else the user's own, if there is one yet. */
export function findKey(): string | undefined {
	const shared = process.env.FANMETER_EXPORT_KEY?.trim();
	if (shared && shared.length < SHORTEST_KEY)
		throw new UsageError(
			`FANMETER_EXPORT_KEY needs at least ${SHORTEST_KEY} characters. Make one with: openssl rand -hex 32`,
		);
	return shared || (existsSync(KEY_FILE) && readFileSync(KEY_FILE, "utf8").trim()) || undefined;
}

export function findOrMakeKey(): string {
	const known = findKey();
	if (known) return known;
	const key = randomBytes(32).toString("hex");
	mkdirSync(dirname(KEY_FILE), { recursive: true, mode: 0o700 });
	writeFileSync(KEY_FILE, `${key}\n`, { mode: 0o600 });
	return key;
}
