import { mkdir, open } from "node:fs/promises";
import { dirname } from "node:path";
import lockfile from "proper-lockfile";
import type { CostLogRow } from "./row.js";

const NEWLINE = 0x0a;
/** Rows hold the paths of projects. */
const OWNER_ONLY = 0o600;
const OTHERS_READ = 0o004;
/** About three seconds in all. */
const RETRIES = { retries: 60, factor: 1, minTimeout: 35, randomize: true };

/**
 * Appends the row that `measure` gives, and returns once it is on disk. Measuring happens under a lock, so that of
 * several writers the last row is also the newest. The lock only orders rows: a writer that cannot get it goes ahead,
 * since one write in append mode never mixes with another.
 */
export async function appendCostLog(path: string, measure: () => Promise<CostLogRow>): Promise<void> {
	await mkdir(dirname(path), { recursive: true, mode: 0o700 });
	const log = await open(path, "a+", OWNER_ONLY);
	const options = { retries: RETRIES, stale: 5000, onCompromised: (): void => {} };
	const release = await lockfile.lock(path, options).catch(() => null);
	try {
		const line = `${JSON.stringify(await measure())}\n`;
		const stats = await log.stat();
		const { size, mode, uid } = stats;
		// A log that was begun by an earlier release is open to all. One that its owner shares with a group stays so.
		if (stats.isFile() && mode & OTHERS_READ && uid === process.getuid?.()) await log.chmod(OWNER_ONLY);
		const { buffer } = await log.read(Buffer.alloc(1, NEWLINE), 0, Math.min(size, 1), Math.max(0, size - 1));
		// A write that was cut short must not take this row with it.
		await log.appendFile(buffer[0] === NEWLINE ? line : `\n${line}`);
		await log.datasync();
	} finally {
		await release?.().catch(() => {});
		await log.close();
	}
}
