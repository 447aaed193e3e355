import { mkdir, readFile, rm, writeFile } from "node:fs/promises";
import { hostname, uptime } from "node:os";
import { join } from "node:path";
import { lock } from "proper-lockfile";
import { ExperimentError } from "../error.js";

const STALE_LOCK_MS = 4000;

export interface FolderLock {
	/** Throws if another process has taken the folder over, so that this one writes no more. */
	assertHeld(): void;
	release(): Promise<void>;
}

interface Owner {
	pid: number;
	host: string;
	/** The machine's uptime when the lock was taken. If it is less now, the process number is from before a restart. */
	uptime: number;
}

/**
 * Keeps a second command out of the folder. A lock left by kill -9 goes stale, and is waited out. A suspended process's
 * lock goes stale too, so the owner is named beside it, and nobody takes the lock of one that is still alive.
 */
export async function lockFolder(folder: string): Promise<FolderLock> {
	const ownerPath = join(folder, ".lock-owner");
	const refusal = (cause: string): ExperimentError =>
		new ExperimentError("bad-folder", `Cannot write to ${folder}: ${cause}. Give another --out folder.`);
	const owner = await readFile(ownerPath, "utf8")
		.then(JSON.parse)
		.catch(() => null);
	if (owner && isAlive(owner))
		throw refusal(
			`another fanmeter is running there, or is suspended (process ${owner.pid}; if that is no fanmeter, delete ${ownerPath})`,
		);
	let lost = false;
	try {
		await mkdir(folder, { recursive: true });
		const unlock = await lock(folder, {
			lockfilePath: join(folder, ".lock"),
			stale: STALE_LOCK_MS,
			retries: { retries: 24, factor: 1, minTimeout: 250 },
			onCompromised: () => {
				lost = true;
			},
		});
		await writeFile(
			ownerPath,
			JSON.stringify({ pid: process.pid, host: hostname(), uptime: uptime() } satisfies Owner),
		);
		return {
			assertHeld() {
				if (lost) throw refusal("its lock was removed, or taken by another fanmeter");
			},
			async release() {
				if (lost) return;
				await rm(ownerPath, { force: true });
				await unlock();
			},
		};
	} catch (error) {
		const { code, message } = error as NodeJS.ErrnoException;
		throw refusal(code === "ELOCKED" ? "another fanmeter is running there" : message);
	}
}

function isAlive(owner: Owner): boolean {
	// In a container, a later command often gets the same number.
	if (owner.host !== hostname() || owner.uptime > uptime() || owner.pid === process.pid) return false;
	try {
		return process.kill(owner.pid, 0);
	} catch {
		return false;
	}
}
