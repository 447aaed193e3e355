import { randomUUID } from "node:crypto";
import { statSync } from "node:fs";
import { mkdir, open, readdir, realpath, rename, rm } from "node:fs/promises";
import { basename, dirname, join, resolve } from "node:path";
import { groupBy } from "@fanmeter/events";
import lockfile from "proper-lockfile";
import { InputError } from "../limits.js";
import { findFileFormat } from "../scan/whole-files.js";
import { type Label, labelSession } from "./label.js";
import { type ExportHeader, readSessionLine, writeLine } from "./lines.js";
import { type ExportEntry, type ExportListing, listExport, readEntry, readPlace } from "./read-export.js";
import { mergeVersions } from "./versions.js";

export interface NewLine {
	label: Label;
	line: string;
}

interface ExportChange {
	/** Is given the file's headers, and may refuse them. */
	chooseHeader(earlier: ExportHeader[]): ExportHeader;
	lines: NewLine[];
	removes?(label: Label): boolean;
}

/** Counts of sessions. */
export interface ExportOutcome {
	added: number;
	updated: number;
	removed: number;
	total: number;
}

/** A killed writer's lock is taken over after ten seconds, and a live one is waited for a minute or two. */
const LOCKING = {
	realpath: false,
	stale: 10_000,
	retries: { retries: 600, factor: 1, minTimeout: 100, randomize: true },
};
const DRAFT = /\.[\da-f-]{36}\.draft$/;

/** Writes a new file under a lock and then puts it in the old one's place, so that a kill or a full disk loses nothing. */
export async function updateExport(given: string, change: ExportChange): Promise<ExportOutcome> {
	await mkdir(dirname(resolve(given)), { recursive: true, mode: 0o700 });
	const path = await realpath(given).catch(() => resolve(given));
	const lost = new AbortController();
	const release = await lockfile.lock(path, { ...LOCKING, onCompromised: (error) => lost.abort(error) });
	try {
		await removeDrafts(path);
		const earlier = listEarlier(path);
		const header = change.chooseHeader(earlier.headers);
		const outcome = { added: 0, updated: 0, removed: 0, total: 0 };
		await replaceFile(path, listLines(header, earlier, change, outcome), lost.signal);
		return outcome;
	} finally {
		await release().catch(() => {});
	}
}

function listEarlier(path: string): ExportListing {
	const stats = statSync(path, { throwIfNoEntry: false });
	if (!stats || (stats.isFile() && stats.size === 0)) return { headers: [], entries: [], damaged: [] };
	if (stats.isFile() && findFileFormat(path) === "export") return listExport(path);
	throw new InputError("unreadable", `${path} exists and is no export, so it was left as it is. Choose another file.`);
}

function* listLines(
	header: ExportHeader,
	{ entries, damaged }: ExportListing,
	{ lines, removes }: ExportChange,
	outcome: ExportOutcome,
): Iterable<string> {
	yield `${JSON.stringify(header)}\n`;
	const fresh = new Map(lines.map((one) => [one.label.key, one]));
	for (const [key, versions] of groupBy(entries, ({ key }) => key)) {
		const update = fresh.get(key);
		fresh.delete(key);
		if (versions.some((entry) => removes?.(entry))) {
			outcome.removed += 1;
			continue;
		}
		const stored = versions.map((entry) => `${readPlace(entry).toString().trimEnd()}\n`).join("");
		const line = update && update.line !== stored ? mergeLines(update, versions) : stored;
		outcome.updated += Number(line !== stored);
		outcome.total += 1;
		yield line;
	}
	for (const { line } of fresh.values()) {
		outcome.added += 1;
		outcome.total += 1;
		yield line;
	}
	// They may yet be mended by hand, unless they are a session that has been exported again.
	for (const place of damaged) {
		const text = readPlace(place).toString();
		if (!lines.some(({ label }) => text.startsWith(`{"key":${JSON.stringify(label.key)},`))) yield `${text}\n`;
	}
}

function mergeLines({ label, line }: NewLine, versions: ExportEntry[]): string {
	const stored = versions.flatMap((entry) => readEntry(entry) ?? []);
	const session = stored.reduce(mergeVersions, readSessionLine(Buffer.from(line)));
	if (label.user !== null) session.user = label.user;
	return writeLine(labelSession(session, [...label.ties, ...versions.flatMap(({ ties }) => ties)]), session);
}

async function replaceFile(path: string, lines: Iterable<string>, signal: AbortSignal): Promise<void> {
	const draft = `${path}.${randomUUID()}.draft`;
	const file = await open(draft, "wx", 0o600);
	try {
		for (const line of lines) await file.appendFile(line);
		await file.sync();
		await file.close();
		signal.throwIfAborted();
		await rename(draft, path);
	} catch (error) {
		await file.close();
		await rm(draft, { force: true });
		throw new Error(`${path} could not be written, and is as it was: ${(error as Error).message}`, { cause: error });
	}
}

/** What writers that were killed left behind. */
async function removeDrafts(path: string): Promise<void> {
	for (const name of await readdir(dirname(path))) {
		if (DRAFT.test(name) && name.replace(DRAFT, "") === basename(path))
			await rm(join(dirname(path), name), { force: true });
	}
}
