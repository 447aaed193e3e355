import { availableParallelism } from "node:os";
import { Worker } from "node:worker_threads";
import { DigestIndex } from "./digest-index.js";
import type { FoundFile } from "./find-files.js";
import { digestFile, type Outcome } from "./read-file.js";
import { type Done, type WorkQueue, work } from "./work-queue.js";

export interface ScanOptions {
	/** A folder for the index, which saves reading files that have not changed. Without it, none is read or written. */
	indexFolder?: string;
	/** For a bundled program: where its copy of `@fanmeter/stream-parser/worker` lies. */
	workerUrl?: URL;
}

/** A thread takes about as long to start and warm up as this much takes to read. */
const BYTES_PER_THREAD = 24e6;
const MAX_THREADS = 8;

export async function skimFiles(files: FoundFile[], { indexFolder, workerUrl }: ScanOptions): Promise<Outcome[]> {
	const index = indexFolder === undefined ? null : new DigestIndex(indexFolder);
	const outcomes = new Map<string, Outcome>();
	for (const file of files) {
		const digest = index?.get(file);
		if (digest) outcomes.set(file.path, { digest });
	}
	// Largest first, so that no thread is left alone with a big file at the end.
	const unread = files.filter(({ path }) => !outcomes.has(path)).sort((a, b) => b.stats.size - a.stats.size);
	const bytes = unread.reduce((sum, { stats }) => sum + stats.size, 0);
	const threads = Math.min(availableParallelism(), MAX_THREADS, unread.length, Math.ceil(bytes / BYTES_PER_THREAD));
	const queue = { paths: unread.map(({ path }) => path), next: new Int32Array(new SharedArrayBuffer(4)) };
	const keep = ([position, outcome]: Done): void => {
		const path = queue.paths[position] as string;
		outcomes.set(path, outcome);
		if (outcome.digest) index?.set(path, outcome.digest);
	};
	const url = workerUrl ?? new URL("../worker.js", import.meta.url);
	const workers = Array.from({ length: threads - 1 }, () => runWorker(url, queue, keep));
	for (const done of work(queue)) keep(done);
	await Promise.all(workers);
	index?.save();
	return files.map(({ path }) => outcomes.get(path) ?? digestFile(path, null));
}

/** What a worker that fails has not delivered is read on the main thread. */
function runWorker(url: URL, workerData: WorkQueue, keep: (done: Done) => void): Promise<unknown> {
	const worker = new Worker(url, { workerData });
	return new Promise((resolve) => worker.on("message", keep).on("error", resolve).on("exit", resolve));
}
