import { PlannerInputError } from "../input.js";
import type { Slice } from "./slices.js";

/** A slice, linked to its neighbours. */
export interface Task extends Slice {
	/** Its place in the file. */
	index: number;
	needs: Task[];
	neededBy: Task[];
	/** Seconds of the longest chain that starts here. */
	chainSeconds: number;
}

/** Links the slices, and returns them so that each stands after all that it needs. */
export function linkSlices(slices: Slice[]): Task[] {
	const tasks = slices.map((slice, index): Task => ({ ...slice, index, needs: [], neededBy: [], chainSeconds: 0 }));
	const byId = new Map(tasks.toReversed().map((task) => [task.id, task]));
	for (const task of tasks) {
		if (byId.get(task.id) !== task) refuse(task, "id", `"${task.id}" is used twice. Give each slice its own id.`);
		if ((task.outputTokens ?? 0) > task.tokens)
			refuse(task, "output_tokens", "it is part of tokens, so it cannot be larger.");
		for (const id of task.dependsOn) {
			const needed = byId.get(id) ?? refuse(task, "depends_on", `no slice has the id "${id}". Correct or remove it.`);
			task.needs.push(needed);
			needed.neededBy.push(task);
		}
	}
	const sorted = sortByNeeds(tasks);
	for (const task of sorted.toReversed()) {
		task.chainSeconds = task.seconds + Math.max(0, ...task.neededBy.map((next) => next.chainSeconds));
	}
	return sorted;
}

function sortByNeeds(tasks: Task[]): Task[] {
	const unmet = new Map(tasks.map((task) => [task, task.needs.length]));
	const sorted = tasks.filter((task) => task.needs.length === 0);
	for (const task of sorted) {
		unmet.delete(task);
		for (const next of task.neededBy) {
			const left = (unmet.get(next) ?? 0) - 1;
			unmet.set(next, left);
			if (left === 0) sorted.push(next);
		}
	}
	const [stuck] = unmet.keys();
	if (stuck) refuseCycle(stuck, unmet);
	return sorted;
}

/** Every task that is left needs another that is left, so following those needs must come round. */
function refuseCycle(start: Task, left: Map<Task, number>): never {
	const path: Task[] = [];
	let task = start;
	while (!path.includes(task)) {
		path.push(task);
		task = task.needs.find((needed) => left.has(needed)) ?? task;
	}
	const cycle = [...path.slice(path.indexOf(task)), task].map(({ id }) => id).join(" -> ");
	return refuse(task, "depends_on", `the dependencies form a cycle: ${cycle}. Remove one of them.`);
}

function refuse({ index }: Task, field: string, cause: string): never {
	throw new PlannerInputError(`slices[${index}].${field}: ${cause}`);
}
