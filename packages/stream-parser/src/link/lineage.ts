export interface Lineage {
	/** The session at the top of the tree that this one is in. It need not be among the inputs. */
	findRoot(id: string): string;
	/** The session, its parent, and so on up. */
	listAncestors(id: string): string[];
}

/** Follows sessions that are subagents of others. A damaged file can make a ring of them, whose least id is its root. */
export function traceLineage(sessions: Iterable<{ id: string; parent: string | null }>): Lineage {
	const parents = new Map<string, string>();
	for (const { id, parent } of sessions) if (parent !== null && !parents.has(id)) parents.set(id, parent);

	function listAncestors(id: string): string[] {
		const line = new Set([id]);
		for (const step of line) line.add(parents.get(step) ?? id);
		return [...line];
	}

	function findRoot(id: string): string {
		if (!parents.has(id)) return id;
		const top = listAncestors(id).at(-1) as string;
		return parents.has(top) ? (listAncestors(top).sort()[0] as string) : top;
	}

	return { findRoot, listAncestors };
}
