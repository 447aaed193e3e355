import FlatQueue from "flatqueue";
import type { Task } from "./graph.js";

/** Higher is more urgent. */
export type Priority = (task: Task) => number;

/** Each task's place in line, by its index. */
export type Ranks = Int32Array;

/** Ties keep the file's order. */
export function rankTasks(tasks: Task[], priority: Priority): Ranks {
	const ranks = new Int32Array(tasks.length);
	const sorted = tasks.toSorted((a, b) => priority(b) - priority(a) || a.index - b.index);
	for (const [rank, task] of sorted.entries()) ranks[task.index] = rank;
	return ranks;
}

/** The slices whose needs are all placed, the most urgent first. */
export class ReadyQueue {
	readonly #ready = new FlatQueue<Task>();
	readonly #unmet: Int32Array;

	constructor(
		tasks: Task[],
		private readonly ranks: Ranks,
	) {
		this.#unmet = new Int32Array(tasks.length);
		for (const task of tasks) this.#setUnmet(task, task.needs.length);
	}

	isEmpty(): boolean {
		return this.#ready.length === 0;
	}

	take(): Task | undefined {
		return this.#ready.pop();
	}

	add(task: Task): void {
		this.#ready.push(task, this.ranks[task.index] ?? 0);
	}

	finish(task: Task): void {
		for (const next of task.neededBy) this.#setUnmet(next, (this.#unmet[next.index] ?? 0) - 1);
	}

	#setUnmet(task: Task, count: number): void {
		this.#unmet[task.index] = count;
		if (count === 0) this.add(task);
	}
}
