import { type Failure, type Reading, readFile } from "./read-file.js";
import type { ReadJob } from "./read-lines.js";

/** Files that several threads share out, each taking the next when it is free. */
export interface WorkQueue {
	jobs: ReadJob[];
	next: Int32Array;
}

export interface Done {
	path: string;
	outcome: Reading | Failure;
}

const BATCH = 16;

export async function work({ jobs, next }: WorkQueue, deliver: (batch: Done[]) => unknown): Promise<void> {
	let batch: Done[] = [];
	const take = (): ReadJob | undefined => jobs[Atomics.add(next, 0, 1)];
	for (let job = take(); job !== undefined; job = take()) {
		if (batch.push({ path: job.path, outcome: await readFile(job) }) < BATCH) continue;
		await deliver(batch);
		batch = [];
	}
	deliver(batch);
}
