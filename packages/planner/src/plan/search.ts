import { anneal } from "./anneal.js";
import { exactSchedules, MAX_EXACT_SLICES } from "./exact.js";
import type { Task } from "./graph.js";
import { fannedOutSchedule, greedySchedules } from "./greedy.js";
import { type Goal, type Model, pickBest, predictSchedule, type Schedule } from "./schedule.js";

const CHEAPEST: Goal = { usdPerSecond: 0, deadlineSeconds: Infinity };
const FASTEST: Goal = { usdPerSecond: 1e6, deadlineSeconds: Infinity };

export interface Found {
	chosen: Schedule;
	/** The cheapest schedule, with one agent at a time. */
	sequential: Schedule;
	/** All that the search weighed. */
	candidates: Schedule[];
	optimal: boolean;
}

export function search(tasks: Task[], model: Model, goal: Goal): Found {
	const optimal = tasks.length <= MAX_EXACT_SLICES;
	const candidates = optimal ? exactSchedules(tasks, model) : approximateSchedules(tasks, model, goal);
	const cheapest = pickBest(candidates, CHEAPEST);
	const sequential = predictSchedule(
		cheapest.waves.flat().map((agent) => [agent]),
		model,
	);
	// Agents run side by side only for a reason, even where that would cost no more.
	const unhurried = goal.usdPerSecond === 0 && sequential.seconds <= goal.deadlineSeconds;
	return { chosen: unhurried ? sequential : pickBest(candidates, goal), sequential, candidates, optimal };
}

export function approximateSchedules(tasks: Task[], model: Model, goal: Goal): Schedule[] {
	const schedules = [...greedySchedules(tasks, model), fannedOutSchedule(tasks, model)];
	const improve = (aim: Goal): number => schedules.push(anneal(pickBest(schedules, aim), model, aim));
	improve(CHEAPEST);
	// A deadline that nothing meets yet is easier to reach by thinking of time alone first.
	if (pickBest(schedules, goal).seconds > goal.deadlineSeconds) improve(FASTEST);
	if (goal.usdPerSecond > 0 || goal.deadlineSeconds < Infinity) improve(goal);
	return schedules;
}
