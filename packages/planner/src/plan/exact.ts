import type { Task } from "./graph.js";
import {
	type Agent,
	type Cost,
	isAllowed,
	type Model,
	predictAgent,
	predictSchedule,
	ROUNDING,
	type Schedule,
} from "./schedule.js";

/** The work grows as 3 to this power. */
export const MAX_EXACT_SLICES = 10;

/** `seconds` is that of the longest agent. */
interface Wave extends Cost {
	agents: Agent[];
}

/**
 * Every schedule that no other beats in both dollars and seconds, by dynamic programming over sets of slices.
 * A set is a bit mask over `tasks`, and each table below is indexed by it.
 */
export function exactSchedules(tasks: Task[], model: Model): Schedule[] {
	const sets = Array.from({ length: 2 ** tasks.length }, (_, set) => tasks.filter((_, bit) => set & (1 << bit)));
	const toBit = (task: Task): number => 1 << tasks.indexOf(task);
	const needs = sets.map((set) => set.flatMap((task) => task.needs).reduce((mask, task) => mask | toBit(task), 0));
	const needsAny = (set: number, other: number): boolean => ((needs[set] ?? 0) & other) !== 0;

	const agents = [predictAgent([], model)];
	const waves: Wave[][] = [[{ agents: [], usd: 0, seconds: 0 }]];
	const schedules: Schedule[][] = [[predictSchedule([], model)]];
	for (let set = 1; set < sets.length; set++) {
		agents[set] = (sets[set] ?? [])
			.filter((last) => !needsAny(set, toBit(last)))
			.map((last) => predictAgent([...(agents[set ^ toBit(last)]?.tasks ?? []), last], model))
			.reduce((best, agent) => (agent.usd < best.usd + ROUNDING ? agent : best));
		const [ways, plans]: [Wave[], Schedule[]] = [[], []];
		waves.push(ways);
		schedules.push(plans);
		for (const [part, rest] of splits(set)) {
			const agent = agents[part];
			// `part > rest` takes each way of sharing out a wave once.
			if (agent && part > rest && !needsAny(part, rest) && !needsAny(rest, part))
				addWaves(ways, waves[rest] ?? [], agent, model);
		}
		if (needsAny(set, ~set)) continue;
		for (const [last, before] of splits(set)) addSchedules(plans, schedules[before] ?? [], waves[last] ?? [], model);
	}
	return schedules.at(-1) ?? [];
}

function* splits(set: number): Generator<[part: number, rest: number]> {
	for (let part = set; part > 0; part = (part - 1) & set) yield [part, set ^ part];
}

function addWaves(front: Wave[], others: Wave[], agent: Agent, model: Model): void {
	if (!isAllowed(agent, model)) return;
	for (const other of others) {
		if (other.agents.length >= model.maxParallel) continue;
		const wave = {
			agents: [...other.agents, agent],
			usd: other.usd + agent.usd,
			seconds: Math.max(other.seconds, agent.seconds),
		};
		addUnlessBeaten(front, wave, (a, b) => beats(a, b) && a.agents.length <= b.agents.length);
	}
}

function addSchedules(front: Schedule[], starts: Schedule[], lastWaves: Wave[], model: Model): void {
	for (const start of starts) {
		for (const { agents, usd, seconds } of lastWaves) {
			const cost = { usd: start.usd + usd, seconds: start.seconds + seconds + agents.length * model.spawnSeconds };
			if (front.some((other) => beats(other, cost))) continue;
			addUnlessBeaten(front, { waves: [...start.waves, agents], ...cost }, beats);
		}
	}
}

function beats(a: Cost, b: Cost): boolean {
	return a.usd <= b.usd + ROUNDING && a.seconds <= b.seconds + ROUNDING;
}

function addUnlessBeaten<Item>(front: Item[], item: Item, isAsGood: (a: Item, b: Item) => boolean): void {
	if (front.some((other) => isAsGood(other, item))) return;
	front.splice(0, front.length, ...front.filter((other) => !isAsGood(item, other)), item);
}
