import { type Failure, type Reading, readFile } from "./read-file.js";
import type { ReadJob } from "./read-lines.js";
import { type Done, type WorkQueue, work } from "./work-queue.js";

/** A thread takes about as long to start and warm up as this much takes to read. */
const BYTES_PER_THREAD = 24e6;
const MAX_THREADS = 8;
/** Little outlives a line, so more room for young objects would only take memory. */
const WORKER_LIMITS = { maxYoungGenerationSizeMb: 6 };

/** Digests files on as many threads as pay, this one included. */
export async function readFiles(jobs: ReadJob[], workerUrl?: URL): Promise<Map<string, Reading | Failure>> {
	const outcomes = new Map<string, Reading | Failure>();
	const deliver = (batch: Done[]): void => {
		for (const { path, outcome } of batch) outcomes.set(path, outcome);
	};
	const bytes = jobs.reduce((sum, job) => sum + countUnread(job), 0);
	const threads = Math.min(MAX_THREADS, jobs.length, Math.ceil(bytes / BYTES_PER_THREAD));
	if (threads > 1) {
		const [{ availableParallelism }, { Worker }] = await Promise.all([
			import("node:os"),
			import("node:worker_threads"),
		]);
		// Largest first, so that no thread is left alone with a big file at the end.
		const sorted = jobs.toSorted((a, b) => countUnread(b) - countUnread(a));
		const queue: WorkQueue = { jobs: sorted, next: new Int32Array(new SharedArrayBuffer(4)) };
		const workers = Array.from({ length: Math.min(threads, availableParallelism()) - 1 }, () => {
			const worker = new Worker(workerUrl ?? new URL("../worker.js", import.meta.url), {
				workerData: queue,
				resourceLimits: WORKER_LIMITS,
			});
			return new Promise((resolve) => {
				worker.on("message", (batch: Done[] | null) => (batch ? deliver(batch) : resolve(null)));
				worker.on("error", resolve).on("exit", resolve);
			});
		});
		// A turn of the event loop takes in the workers' batches, which would otherwise wait until all is read.
		const deliverOwn = (batch: Done[]): Promise<void> => {
			deliver(batch);
			return new Promise((resolve) => setImmediate(resolve));
		};
		await Promise.all([work(queue, deliverOwn), ...workers]);
	}
	// A worker that fails leaves its files to this thread.
	for (const job of jobs) if (!outcomes.has(job.path)) outcomes.set(job.path, await readFile(job));
	return outcomes;
}

function countUnread({ size, seen = 0 }: ReadJob): number {
	return size < seen ? size : size - seen;
}
