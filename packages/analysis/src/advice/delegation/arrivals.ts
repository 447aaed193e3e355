import { LIFETIME_MS, type Step } from "../replay/steps.js";
import type { SoundSpawn, Thread } from "../replay/threads.js";

/** The most that a client adds round a child's answer: the call's id, the agent's id, its usage. */
const WRAPPER_TOKENS = 250;

/** The parent's request that read some of the children's answers. It is past its last step if none did. */
export interface Arrival {
	index: number;
	children: Thread[];
	/** How much of the parent's growth there is the spawning call or those answers. The rest is other work. */
	tokens: number;
}

/** The first arrival is the request after the spawn, even where it only heard that its children had started. */
export function findArrivals({ parent: { steps }, index, children }: SoundSpawn): Arrival[] {
	const byIndex = new Map<number, Thread[]>([[index + 1, []]]);
	for (const child of children) {
		const ended = lastStep(child).record.time ?? -Infinity;
		let reader = index + 1;
		while ((steps[reader]?.record.time ?? Infinity) < ended) reader++;
		byIndex.set(reader, [...(byIndex.get(reader) ?? []), child]);
	}
	return [...byIndex].map(([reader, answered]) => {
		const first = reader === index + 1;
		const writers = [...answered.map(lastStep), ...(first ? [steps[index] as Step] : [])];
		const wrappers = WRAPPER_TOKENS * (first ? children : answered).length;
		const most = writers.reduce((sum, { record }) => sum + (record.exact ? record.usage.output_tokens : Infinity), 0);
		const step = steps[reader];
		const growth = step ? Math.max(0, step.prompt - step.previous) : 0;
		return { index: reader, children: answered, tokens: Math.min(growth, most + wrappers) };
	});
}

/**
 * How long the parent waited for its children, at least and at most. One that went on may or may not have had other
 * work. Null without a clock, and where a long pause may be a person's.
 */
export function measureWait(spawn: SoundSpawn, arrivals: Arrival[]): { least: number; most: number } | null {
	const { parent, index, children } = spawn;
	const start = parent.steps[index]?.record.time ?? null;
	const ends = children.map((child) => lastStep(child).record.time);
	if (start === null || ends.includes(null)) return null;
	const span = Math.max(0, ...ends.map((end) => (end as number) - start));
	const waited = parent.steps[index + 1]?.gap;
	if (arrivals.length > 1) {
		const idled = children.some(({ steps }) => steps.some(({ gap }) => (gap ?? 0) > LIFETIME_MS["5m"]));
		return idled ? null : { least: 0, most: span };
	}
	if (waited === undefined) return { least: span, most: span };
	return waited === null || waited - span > LIFETIME_MS["5m"] ? null : { least: waited, most: waited };
}

export function lastStep({ steps }: Thread): Step {
	return steps.at(-1) as Step;
}
