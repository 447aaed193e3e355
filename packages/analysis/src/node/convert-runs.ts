import { once } from "node:events";
import { availableParallelism } from "node:os";
import { parentPort, Worker, workerData } from "node:worker_threads";
import { createPricer, type PriceList, type Pricer, type Subtotal } from "@fanmeter/metering";
import { countThreads, type GroupJob, type Input, readGroup } from "@fanmeter/stream-parser/node";
import { total } from "../advice/sums.js";
import type { Warning } from "../trace/types.js";
import type { HistoryOptions } from "./options.js";
import { openPricedRuns, type PricedRun, priceGroup, type RunsRead } from "./read-runs.js";

/** Converting a run takes about this many times as long as scanning it, and again as much with its text. */
const EFFORT = 2;
/** Each holds a whole session's text. */
const MAX_THREADS = 4;
/** How many groups each thread may be ahead of the one that is taken next. */
const GROUPS_AHEAD = 8;

export interface RunPlace {
	/** From 1, in the order in which the runs are taken. Some numbers may be skipped. */
	number: number;
	isOnly: boolean;
	inLastGroup: boolean;
}

export type Convert<Value> = (run: PricedRun, place: RunPlace, pricer: Pricer) => Value | Promise<Value>;

export interface Conversion<Recipe, Value> {
	/** Plain data, from which `prepare` makes the same function on each thread. That must give plain data too. */
	recipe: Recipe;
	prepare(recipe: Recipe): Promise<Convert<Value>>;
	/** A module that calls `serveConversion` with the same `prepare`. */
	workerUrl: URL;
	/** How many of the first runs it needs the text of. Reading that takes most of the time. */
	textRuns: number;
}

interface Task {
	job: GroupJob;
	firstNumber: number;
	isFirst: boolean;
	isLast: boolean;
}

interface Converted<Value> {
	values: Value[];
	subtotals: Subtotal[];
	warnings: Warning[];
}

/** `forEachRun` for work that takes long: threads convert runs side by side, and `take` gets their values in order. */
export async function convertRuns<Recipe, Value>(
	inputs: Input[],
	options: HistoryOptions,
	{ recipe, prepare, workerUrl, textRuns }: Conversion<Recipe, Value>,
	take: (value: Value) => void | Promise<void>,
): Promise<RunsRead> {
	const { jobs, finish } = await openPricedRuns(inputs, options);
	let next = 1;
	const tasks = jobs.map((job, at): Task => {
		const firstNumber = next;
		next += job.mostRuns;
		return {
			job: { ...job, text: firstNumber <= textRuns },
			firstNumber,
			isFirst: at === 0,
			isLast: at === jobs.length - 1,
		};
	});
	const work = total(tasks, ({ job }) => job.bytes * (job.text ? EFFORT ** 2 : EFFORT));
	const threads = Math.min(
		jobs.length,
		options.threads ?? Math.min(MAX_THREADS, countThreads(work, availableParallelism())),
	);
	const start = (): Worker => new Worker(workerUrl, { workerData: { recipe, prices: options.prices } });
	const workers = Array.from({ length: threads > 1 ? threads : 0 }, start);
	const results =
		workers.length > 0
			? shareOut<Value>(tasks, workers)
			: convertHere(tasks, await prepare(recipe), createPricer(options));
	const all: Omit<Converted<Value>, "values">[] = [];
	try {
		for await (const { values, ...rest } of results) {
			all.push(rest);
			for (const value of values) await take(value);
		}
	} finally {
		for (const worker of workers) void worker.terminate();
	}
	return finish(
		all.flatMap(({ subtotals }) => subtotals),
		all.flatMap(({ warnings }) => warnings),
	);
}

/** Makes this worker thread take the tasks of `convertRuns`. A value's `listBuffers` are moved, and not copied. */
export async function serveConversion<Recipe, Value>(
	prepare: Conversion<Recipe, Value>["prepare"],
	listBuffers: (value: Value) => ArrayBuffer[],
): Promise<void> {
	const { recipe, prices } = workerData as { recipe: Recipe; prices?: PriceList };
	const [convert, pricer] = [await prepare(recipe), createPricer({ prices })];
	parentPort?.on("message", async (task: Task) => {
		const converted = await runTask(task, convert, pricer);
		parentPort?.postMessage(converted, converted.values.flatMap(listBuffers));
	});
}

async function* convertHere<Value>(
	tasks: Task[],
	convert: Convert<Value>,
	pricer: Pricer,
): AsyncIterable<Converted<Value>> {
	for (const task of tasks) yield runTask(task, convert, pricer);
}

async function* shareOut<Value>(tasks: Task[], workers: Worker[]): AsyncIterable<Converted<Value>> {
	const [idle, waiting] = [[...workers], [] as ((worker: Worker) => void)[]];
	const run = async (task: Task): Promise<Converted<Value>> => {
		const worker = idle.pop() ?? (await new Promise<Worker>((resolve) => waiting.push(resolve)));
		worker.postMessage(task);
		const [converted] = await once(worker, "message");
		(waiting.shift() ?? ((free) => idle.push(free)))(worker);
		return converted;
	};
	const ahead: Promise<Converted<Value>>[] = [];
	for (const task of tasks) {
		ahead.push(run(task));
		// A failure is met when its turn comes.
		ahead.at(-1)?.catch(() => {});
		if (ahead.length >= GROUPS_AHEAD * workers.length) yield ahead.shift() as Promise<Converted<Value>>;
	}
	yield* ahead;
}

async function runTask<Value>(
	{ job, firstNumber, isFirst, isLast }: Task,
	convert: Convert<Value>,
	pricer: Pricer,
): Promise<Converted<Value>> {
	const converted: Converted<Value> = { values: [], subtotals: [], warnings: [] };
	const group = await readGroup(job, converted.warnings);
	const isOnly = isFirst && isLast && group.ledger.filter(({ id }) => job.wanted.has(id)).length === 1;
	for await (const run of priceGroup(group, pricer, converted.subtotals)) {
		const place = { number: firstNumber + converted.values.length, isOnly, inLastGroup: isLast };
		converted.values.push(await convert(run, place, pricer));
	}
	return converted;
}
