import { digestFile, type Outcome } from "./read-file.js";

/** Files that several threads share out, each taking the next when it is free. */
export interface WorkQueue {
	paths: string[];
	next: Int32Array;
}

export type Done = [index: number, outcome: Outcome];

export function* work({ paths, next }: WorkQueue): Generator<Done> {
	for (let index = Atomics.add(next, 0, 1); index < paths.length; index = Atomics.add(next, 0, 1)) {
		yield [index, digestFile(paths[index] as string, null)];
	}
}
