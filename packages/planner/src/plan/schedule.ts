import type { Task } from "./graph.js";

/** What the search needs to know about agents. */
export interface Model {
	floorTokens: number;
	floorUsd: number;
	/** Paid for each agent in turn, since one parent starts them all. */
	spawnSeconds: number;
	/** Paid once a wave: the agents explore side by side, and one turn of the parent starts them all. */
	startSeconds: number;
	readUsdPerToken: number;
	maxContextTokens: number;
	maxParallel: number;
}

/** `usd` is only the part that depends on the plan: floors, and re-reading earlier slices. */
export interface Cost {
	usd: number;
	seconds: number;
}

export interface Agent extends Cost {
	tasks: Task[];
	/** What its slices have added to its context. */
	tokens: number;
}

/** The agents of a wave run side by side, and a wave starts when the one before it has ended. */
export interface Schedule extends Cost {
	waves: Agent[][];
}

export interface Goal {
	usdPerSecond: number;
	deadlineSeconds: number;
}

/** Sums taken in another order differ by less than this. */
export const ROUNDING = 1e-9;

/** What a slice pays to re-read the earlier slices of its agent on each of its turns. */
export function carryUsd(task: Task, carriedTokens: number, model: Model): number {
	return task.turns * carriedTokens * model.readUsdPerToken;
}

export function predictAgent(tasks: Task[], model: Model): Agent {
	const agent = { tasks: [], tokens: 0, usd: model.floorUsd, seconds: model.startSeconds };
	for (const task of tasks) assign(agent, task, model);
	return agent;
}

export function assign(agent: Agent, task: Task, model: Model): void {
	agent.tasks.push(task);
	agent.usd += carryUsd(task, agent.tokens, model);
	agent.tokens += task.tokens;
	agent.seconds += task.seconds;
}

export function fitsContext(tokens: number, model: Model): boolean {
	return model.floorTokens + tokens <= model.maxContextTokens;
}

/** A slice that is too large even alone must still go somewhere. */
export function isAllowed(agent: Agent, model: Model): boolean {
	return agent.tasks.length === 1 || fitsContext(agent.tokens, model);
}

export function predictSchedule(waves: Agent[][], model: Model): Schedule {
	let usd = 0;
	let seconds = 0;
	for (const wave of waves) {
		let longest = 0;
		for (const agent of wave) {
			usd += agent.usd;
			longest = Math.max(longest, agent.seconds);
		}
		seconds += longest + wave.length * model.spawnSeconds;
	}
	return { waves, usd, seconds };
}

/** Negative when `a` serves the goal better: first the deadline, then dollars with time priced in, then time. */
function compareCosts(a: Cost, b: Cost, { usdPerSecond, deadlineSeconds }: Goal): number {
	const gaps = [
		Math.max(a.seconds, deadlineSeconds) - Math.max(b.seconds, deadlineSeconds),
		a.usd - b.usd + usdPerSecond * (a.seconds - b.seconds),
		a.seconds - b.seconds,
	];
	return gaps.find((gap) => Math.abs(gap) > ROUNDING) ?? 0;
}

export function pickBest(schedules: Schedule[], goal: Goal): Schedule {
	return schedules.reduce((best, other) => (compareCosts(other, best, goal) < 0 ? other : best));
}
