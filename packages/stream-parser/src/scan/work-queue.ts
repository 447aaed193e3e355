import { digestFile, type Outcome } from "./read-file.js";

/** Files that several threads share out, each taking the next when it is free. */
export interface WorkQueue {
	paths: string[];
	next: Int32Array;
}

export type Done = [path: string, outcome: Outcome];

export function work({ paths, next }: WorkQueue): Done[] {
	const done: Done[] = [];
	const take = (): string | undefined => paths[Atomics.add(next, 0, 1)];
	for (let path = take(); path !== undefined; path = take()) done.push([path, digestFile(path, null)]);
	return done;
}
