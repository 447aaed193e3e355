import { groupBy } from "@fanmeter/events";
import { type FileRead, listReads } from "../../causes/reads.js";
import type { Span } from "../../causes/types.js";
import { total } from "../sums.js";
import type { Spawn, Thread } from "./threads.js";

/** Fills in what was read twice because of each of a parent's spawns. Inline, it would have been read once. */
export function findRereads(parent: Thread, spawns: Spawn[]): void {
	if (!spawns.some(({ children }) => children.some(({ spans }) => spans.some(namesFiles)))) return;
	const spawnsAt = groupBy(spawns, ({ index }) => index);
	const spansAt = groupBy(parent.spans.filter(namesFiles), ({ first }) => first);
	/** The tokens of each file that the parent's context has, and of those that only its children have read. */
	const own = new Map<string, number>();
	const delegated = new Map<string, { spawn: Spawn; tokens: number }>();
	parent.steps.forEach(({ restarts }, index) => {
		if (restarts) for (const files of [own, delegated]) files.clear();
		if (!spansAt.has(index) && !spawnsAt.has(index)) return;
		const spans = spansAt.get(index) ?? [];
		for (const read of listReads(spans)) {
			own.set(read.file, (own.get(read.file) ?? 0) + read.tokens);
			const earlier = delegated.get(read.file);
			if (!earlier || earlier.tokens === 0) continue;
			const again = limit(read, earlier.tokens);
			earlier.tokens -= again.tokens;
			earlier.spawn.rereads.push(again);
		}
		// A file that it has changed since may need reading again in any case.
		for (const { action } of spans)
			if (action?.kind === "edit") for (const file of action.files) delegated.delete(file);
		for (const spawn of spawnsAt.get(index) ?? [])
			for (const [file, tokens] of readChildren(spawn, own)) delegated.set(file, { spawn, tokens });
	});
}

/** Returns the most that any child read of each file. */
function readChildren(spawn: Spawn, parents: Map<string, number>): Map<string, number> {
	const most = new Map<string, number>();
	for (const child of spawn.children) {
		const known: FileRead[] = [];
		for (const [file, reads] of groupBy(listReads(child.spans), (read) => read.file)) {
			const tokens = total(reads, (read) => read.tokens);
			// A fork has its parent's files already, so it had a reason to read one again.
			const had = Math.max(most.get(file) ?? 0, child.agent.forked ? 0 : (parents.get(file) ?? 0));
			if (had > 0) known.push(limit(reads[0], had));
			most.set(file, Math.max(most.get(file) ?? 0, tokens));
		}
		spawn.knownReads.set(child, known);
	}
	spawn.readTokens = total([...most.values()], (tokens) => tokens);
	return most;
}

function namesFiles({ action }: Span): boolean {
	return action !== null && action.files.length > 0;
}

function limit(read: FileRead, tokens: number): FileRead {
	return tokens >= read.tokens ? read : { ...read, tokens, cost_usd: (read.cost_usd * tokens) / read.tokens };
}
