import pidtree from "pidtree";

/**
 * A process and all that it has started. Claude Code's shells leave its process group, and lose their link to it when
 * it dies, so descendants are noted while they can still be traced.
 */
export class ProcessTree {
	#pids: Set<number>;

	constructor(root: number | undefined) {
		this.#pids = new Set(root === undefined ? [] : [root]);
	}

	async refresh(): Promise<void> {
		// A system without `ps` still has the root and its process group.
		const alive = await pidtree(-1, { advanced: true }).catch(() => null);
		if (!alive) return;
		// Forgetting the dead keeps a number that the system has given to another process out of the set.
		const pids = new Set(alive.map(({ pid }) => pid).filter((pid) => this.#pids.has(pid)));
		for (const parent of pids) for (const { pid, ppid } of alive) if (ppid === parent) pids.add(pid);
		this.#pids = pids;
	}

	async killAll(): Promise<void> {
		await this.refresh();
		for (const pid of this.#pids) kill(pid);
	}
}

/** Ends a process, and the process group that it leads, if any. */
export function kill(pid: number): void {
	for (const target of [-pid, pid]) {
		try {
			process.kill(target, "SIGKILL");
		} catch {
			// Already gone, or no group's leader.
		}
	}
}
