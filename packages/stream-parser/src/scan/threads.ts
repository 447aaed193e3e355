import { availableParallelism } from "node:os";
import { Worker } from "node:worker_threads";
import { countThreads } from "./count-threads.js";
import {
	type Batch,
	type Finished,
	runTask,
	type Task,
	type TaskQueue,
	type Tools,
	weigh,
	workThrough,
} from "./tasks.js";

/** Little outlives a session, so more room for young objects would only take memory. */
const WORKER_LIMITS = { maxYoungGenerationSizeMb: 12 };

export interface WorkerOptions {
	/** A module that calls `serveScan`. A bundled program must give its own copy. */
	workerUrl?: URL;
	/** Plain data, from which that module makes the same `summarise` as the scan has. Without it, workers only read. */
	recipe?: unknown;
	/** How many threads to use. By default, as many as pay for the size of the input. */
	threads?: number;
}

/** Runs tasks on as many threads as pay, this one included. */
export class Threads {
	readonly #workers = new Set<Worker>();
	readonly #tools: Tools;
	readonly #options: WorkerOptions;

	constructor(tools: Tools, options: WorkerOptions) {
		this.#tools = tools;
		this.#options = options;
	}

	/** This thread does `meanwhile` first, while the others begin. */
	async run(
		tasks: Task[],
		take: (position: number, finished: Finished) => void,
		meanwhile?: () => void,
	): Promise<void> {
		// Largest first, so that no thread is left alone with a big session at the end.
		const order = tasks.map((task, at) => ({ task, at, bytes: weigh(task) })).sort((a, b) => b.bytes - a.bytes);
		const open = new Set(order);
		const deliver = (batch: Batch): void => {
			for (const [position, finished] of batch) {
				const place = order[position] as (typeof order)[number];
				if (!finished.reading && !finished.summary) continue;
				open.delete(place);
				take(place.at, finished);
			}
		};
		const shared = order.filter(({ task }) => "read" in task || this.#options.recipe !== undefined);
		const bytes = shared.slice(1).reduce((sum, one) => sum + one.bytes, 0);
		const wanted = Math.min(shared.length, this.#options.threads ?? countThreads(bytes, availableParallelism()));
		if (wanted > 1) {
			this.#start(wanted);
			const queue = { tasks: order.map(({ task }) => task), next: new Int32Array(new SharedArrayBuffer(4)) };
			const others = Array.from(this.#workers, (worker) => lend(worker, queue, deliver));
			// A turn of the event loop takes in the workers' batches, which would otherwise wait until all is read.
			const deliverOwn = (batch: Batch): Promise<void> => {
				deliver(batch);
				return new Promise((resolve) => setImmediate(resolve));
			};
			meanwhile?.();
			await Promise.all([workThrough(queue, this.#tools, deliverOwn), ...others]);
		} else meanwhile?.();
		// A worker that fails, or that cannot summarise, leaves its tasks to this thread.
		for (const { task, at } of open) take(at, await runTask(task, this.#tools));
	}

	close(): void {
		for (const worker of this.#workers) void worker.terminate();
	}

	#start(threads: number): void {
		const { workerUrl = new URL("../worker.js", import.meta.url), recipe } = this.#options;
		while (this.#workers.size < threads - 1) {
			const worker = new Worker(workerUrl, { workerData: recipe, resourceLimits: WORKER_LIMITS });
			this.#workers.add(worker.on("error", () => {}).on("exit", () => this.#workers.delete(worker)));
		}
	}
}

function lend(worker: Worker, queue: TaskQueue, deliver: (batch: Batch) => void): Promise<void> {
	return new Promise((resolve) => {
		const end = (): void => {
			worker.off("message", listen).off("exit", end);
			resolve();
		};
		const listen = (batch: Batch | null): void => (batch ? deliver(batch) : end());
		worker.on("message", listen).on("exit", end).postMessage(queue);
	});
}
