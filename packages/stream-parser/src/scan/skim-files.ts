import { availableParallelism } from "node:os";
import { Worker } from "node:worker_threads";
import type { FoundFile } from "./find-files.js";
import { digestFile, type Outcome } from "./read-file.js";
import { type Done, type WorkQueue, work } from "./work-queue.js";

/** A thread takes about as long to start and warm up as this much takes to read. */
const BYTES_PER_THREAD = 24e6;
const MAX_THREADS = 8;

/** Digests files on as many threads as pay, this one included. */
export async function skimFiles(
	files: FoundFile[],
	workerUrl = new URL("../worker.js", import.meta.url),
): Promise<Map<string, Outcome>> {
	const bytes = files.reduce((sum, { size }) => sum + size, 0);
	const threads = Math.min(availableParallelism(), MAX_THREADS, files.length, Math.ceil(bytes / BYTES_PER_THREAD));
	// Largest first, so that no thread is left alone with a big file at the end.
	const paths = files.toSorted((a, b) => b.size - a.size).map(({ path }) => path);
	const queue = { paths, next: new Int32Array(new SharedArrayBuffer(4)) };
	const outcomes = new Map<string, Outcome>();
	const workers = Array.from({ length: threads - 1 }, () => runWorker(workerUrl, queue));
	for (const [path, outcome] of [...work(queue), ...(await Promise.all(workers)).flat()]) outcomes.set(path, outcome);
	for (const path of paths) if (!outcomes.has(path)) outcomes.set(path, digestFile(path, null));
	return outcomes;
}

/** A worker that fails delivers nothing, and its files are read on the main thread. */
function runWorker(url: URL, workerData: WorkQueue): Promise<Done[]> {
	const worker = new Worker(url, { workerData });
	return new Promise((resolve) => worker.on("message", resolve).on("error", () => resolve([])));
}
