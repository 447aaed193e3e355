import { randomInt, randomLcg } from "d3-random";
import type { Task } from "./graph.js";
import { lightestCarryFirst } from "./greedy.js";
import {
	type Agent,
	type Cost,
	type Goal,
	isAllowed,
	type Model,
	pickBest,
	predictAgent,
	predictSchedule,
	ROUNDING,
	type Schedule,
} from "./schedule.js";

// Counts, not a clock, so that the same input always gives the same plan.
const MAX_MOVES = 20_000;
const MAX_MOVES_TIMES_SLICES = 1_000_000;

/** Missing the deadline by 1% raises the score by this many percent. */
const LATENESS_WEIGHT = 2;

type Pick = (count: number) => number;

/** Improves a schedule by random moves, accepting slightly worse ones at first (threshold accepting). */
export function anneal(start: Schedule, model: Model, goal: Goal): Schedule {
	const slices = start.waves.flat().reduce((sum, agent) => sum + agent.tasks.length, 0);
	const moves = Math.min(MAX_MOVES, Math.floor(MAX_MOVES_TIMES_SLICES / slices));
	const below = randomInt.source(randomLcg(1));
	const pick: Pick = (count) => below(count)();
	// On a log scale, so that the slack is a share of the score.
	const score = ({ usd, seconds }: Cost): number =>
		Math.log(usd + goal.usdPerSecond * seconds + ROUNDING) +
		LATENESS_WEIGHT * Math.log(Math.max(1, seconds / goal.deadlineSeconds));
	// The larger the plan, the fewer moves each slice gets to find its way back from a worse one.
	const slack = 10 / slices ** 2;

	let [current, best] = [start, start];
	for (let move = 0; move < moves; move++) {
		const waves = randomMove(current.waves, model, pick);
		const next = waves && predictSchedule(waves, model);
		if (!next || score(next) > score(current) + slack * (1 - move / moves) || !respectsNeeds(next.waves, slices))
			continue;
		current = next;
		best = pickBest([best, current], goal);
	}
	return best;
}

/** Moves one slice or a whole agent to another agent, a new agent or a new wave, or swaps two slices. */
function randomMove(before: Agent[][], model: Model, pick: Pick): Agent[][] | undefined {
	const waves = [...before];
	const take = (index: number, extra: number): [wave: Agent[], tasks: Task[]] => {
		const wave = [...(waves[index] ?? [])];
		waves[index] = wave;
		return [wave, wave.splice(pick(wave.length + extra), 1)[0]?.tasks.slice() ?? []];
	};
	const from = pick(waves.length);
	const [, source] = take(from, 0);
	const moved = pick(4) === 0 ? source.splice(0) : source.splice(pick(source.length), 1);
	const newWave = pick(8) === 0;
	const [targetWave, target] = newWave ? [[], []] : take(pick(waves.length), 1);
	if (pick(3) === 0) source.push(...target.splice(pick(target.length), 1));

	const [left, joined] = [predictAgent(inOrder(source), model), predictAgent(inOrder([...target, ...moved]), model)];
	if (source.length > 0) waves[from]?.push(left);
	(targetWave as Agent[]).push(joined);
	if (newWave) waves.splice(pick(waves.length + 1), 0, targetWave);
	const allowed = isAllowed(joined, model) && (source.length === 0 || isAllowed(left, model));
	return allowed && targetWave.length <= model.maxParallel ? waves.filter((wave) => wave.length > 0) : undefined;
}

/** Orders one agent's slices to carry little, with each after those that it needs. */
export function inOrder(tasks: Task[]): Task[] {
	const left = new Set(tasks.toSorted((a, b) => lightestCarryFirst(b) - lightestCarryFirst(a) || a.index - b.index));
	const ordered: Task[] = [];
	const stack: Task[] = [];
	for (const first of left) {
		stack.push(first);
		for (let task = stack.at(-1); task; task = stack.at(-1)) {
			const needed = task.needs.find((other) => left.has(other));
			if (needed) stack.push(needed);
			else {
				left.delete(task);
				ordered.push(task);
				stack.pop();
			}
		}
	}
	return ordered;
}

/** What a slice needs must be in an earlier wave, or earlier in its own agent. */
function respectsNeeds(waves: Agent[][], slices: number): boolean {
	const agentBySlice = new Int32Array(slices);
	let agentNumber = 0;
	for (const wave of waves) {
		const lastOfEarlierWaves = agentNumber;
		for (const { tasks } of wave) {
			agentNumber++;
			for (const task of tasks) {
				for (const needed of task.needs) {
					const doneBy = agentBySlice[needed.index];
					if (!doneBy || (doneBy > lastOfEarlierWaves && doneBy !== agentNumber)) return false;
				}
				agentBySlice[task.index] = agentNumber;
			}
		}
	}
	return true;
}
