import type { Task } from "./graph.js";
import { type Priority, type Ranks, ReadyQueue, rankTasks } from "./ready-queue.js";
import {
	type Agent,
	assign,
	carryUsd,
	fitsContext,
	type Model,
	predictAgent,
	predictSchedule,
	type Schedule,
} from "./schedule.js";

/** A wave closes once this many slices have found no place in it. */
const LOOKAHEAD = 64;
const CAP_STEPS = 8;
const CARRY_LIMITS_IN_FLOORS = [0.06, 0.25, 1, 4, Infinity];

const longestChainFirst: Priority = (task) => task.chainSeconds;

/** Smith's rule: within one agent, this order carries the least. */
export const lightestCarryFirst: Priority = (task) => task.turns / (task.tokens + 1);

interface Recipe {
	ranks: Ranks;
	/** An agent takes no more slices past this, unless another in its wave is longer anyway. */
	capSeconds: number;
	/** A slice joins an agent only if it would carry no more than this. */
	carryLimitUsd: number;
	maxParallel: number;
}

/** Schedules from cheap to fast, each made in one pass. */
export function greedySchedules(tasks: Task[], model: Model): Schedule[] {
	const total = tasks.reduce((sum, task) => sum + task.seconds, 0);
	const caps = Array.from(
		{ length: CAP_STEPS },
		(_, step) => model.startSeconds + total / tasks.length ** (step / (CAP_STEPS - 1)),
	);
	const shapes = [
		{ capSeconds: Infinity, maxParallel: 1 },
		...caps.map((capSeconds) => ({ capSeconds, maxParallel: model.maxParallel })),
	];
	const rankings = [longestChainFirst, lightestCarryFirst].map((priority) => rankTasks(tasks, priority));
	return rankings.flatMap((ranks) =>
		CARRY_LIMITS_IN_FLOORS.flatMap((floors) => {
			const carryLimitUsd = floors === Infinity ? floors : floors * model.floorUsd;
			return shapes.map((shape) => build(tasks, model, { ...shape, ranks, carryLimitUsd }));
		}),
	);
}

/** An agent for each slice, with as many at once as dependencies and the limit allow. */
export function fannedOutSchedule(tasks: Task[], model: Model): Schedule {
	return build(tasks, model, {
		ranks: rankTasks(tasks, longestChainFirst),
		capSeconds: 0,
		carryLimitUsd: -1,
		maxParallel: model.maxParallel,
	});
}

function build(tasks: Task[], model: Model, recipe: Recipe): Schedule {
	const queue = new ReadyQueue(tasks, recipe.ranks);
	const waves: Agent[][] = [];
	while (!queue.isEmpty()) waves.push(fillWave(queue, model, recipe));
	return predictSchedule(waves, model);
}

function fillWave(queue: ReadyQueue, model: Model, recipe: Recipe): Agent[] {
	const wave: Agent[] = [];
	const agentByTask = new Map<Task, Agent>();
	const deferred: Task[] = [];
	let capSeconds = recipe.capSeconds;
	while (deferred.length < LOOKAHEAD) {
		const task = queue.take();
		if (!task) break;
		const hasRoom = (agent: Agent): boolean =>
			agent.seconds + task.seconds <= capSeconds &&
			carryUsd(task, agent.tokens, model) <= recipe.carryLimitUsd &&
			fitsContext(agent.tokens + task.tokens, model);
		// What it needs from this wave ties it to one agent, or to none if that is spread over several.
		const ties = task.needs.map((needed) => agentByTask.get(needed)).filter((agent) => agent !== undefined);
		const choices = ties.length === 0 ? wave : ties.every((tie) => tie === ties[0]) ? ties : [];
		let agent = lightest(choices, hasRoom);
		if (!agent && ties.length === 0 && wave.length < recipe.maxParallel) {
			agent = predictAgent([], model);
			wave.push(agent);
		}
		if (!agent) {
			deferred.push(task);
			continue;
		}
		assign(agent, task, model);
		if (task.neededBy.length > 0) agentByTask.set(task, agent);
		capSeconds = Math.max(capSeconds, agent.seconds);
		queue.finish(task);
	}
	for (const task of deferred) queue.add(task);
	return wave;
}

function lightest(agents: Agent[], hasRoom: (agent: Agent) => boolean): Agent | undefined {
	let best: Agent | undefined;
	for (const agent of agents) if ((!best || agent.tokens < best.tokens) && hasRoom(agent)) best = agent;
	return best;
}
