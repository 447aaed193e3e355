import { outlasts, type Step } from "../replay/steps.js";
import { type SoundSpawn, type Thread, usedTools } from "../replay/threads.js";
import { total } from "../sums.js";

/**
 * The most that a client adds round a child's answer: the call's id, the agent's id, its usage. In Claude Code that is 790
 * characters, and its notice of a child in the background is 1,100 and grows with the project's path.
 */
const WRAPPER_TOKENS = { foreground: 250, background: 400 };

/** The parent's request that read some of the children's answers. It is past its last step if none did. */
export interface Handback {
	index: number;
	children: Thread[];
	/** How much of the parent's growth there is the spawning call or those answers. The rest is other work. */
	tokens: number;
	/** The request before it only waited: it too heard from the children, and nothing else came in between. */
	awaited: boolean;
}

/** The first handback is the request after the spawn, even where it only heard that its children had started. */
export function findHandbacks({ parent: { steps }, index, children }: SoundSpawn): Handback[] {
	const byIndex = new Map<number, Thread[]>([[index + 1, []]]);
	const endTime = (child: Thread): number => lastStep(child).record.time ?? 0;
	for (const child of children.toSorted((a, b) => endTime(a) - endTime(b))) {
		let reader = index + 1;
		while ((steps[reader]?.record.time ?? Infinity) < endTime(child)) reader++;
		if (missedRequest(child, byIndex.get(reader) ?? [], steps[reader], steps[reader + 1])) reader++;
		byIndex.set(reader, [...(byIndex.get(reader) ?? []), child]);
	}
	return [...byIndex].map(([reader, answered]) => {
		const first = reader === index + 1;
		const writers = [...answered.map(lastStep), ...(first ? [steps[index] as Step] : [])];
		const wrappers = total(
			first ? children : answered,
			({ agent }) => WRAPPER_TOKENS[agent.background ? "background" : "foreground"],
		);
		const most = total(writers, ({ mostOutput }) => mostOutput);
		const growth = measureGrowth(steps[reader]);
		const said = steps[reader - 1]?.output ?? 0;
		const awaited = byIndex.has(reader - 1) && most < Infinity && growth <= said + most + wrappers;
		return { index: reader, children: answered, tokens: Math.min(growth, most + wrappers), awaited };
	});
}

/**
 * Times are those of replies. A child in the background may have ended after the request that a sibling's answer set off
 * was sent. Then that request has no room for its answer, and the next one has.
 */
function missedRequest(child: Thread, heard: Thread[], step: Step | undefined, next: Step | undefined): boolean {
	if (!child.agent.background || heard.length === 0) return false;
	const size = (one: Thread): number => lastStep(one).output + WRAPPER_TOKENS.foreground;
	return measureGrowth(step) < total([...heard, child], size) && measureGrowth(next) >= size(child);
}

function measureGrowth(step: Step | undefined): number {
	return step ? Math.max(0, step.prompt - step.previous) : 0;
}

/**
 * How long the parent waited for its children, at least and at most: one that went on may have had other work, or may
 * only have checked on them, and the reply that read their answers may have been as long inline. Null without a clock, and where a long pause may be a person's.
 */
export function measureWait(spawn: SoundSpawn, handbacks: Handback[]): { least: number; most: number } | null {
	const { parent, index, children } = spawn;
	const start = parent.steps[index]?.record.time ?? null;
	const ends = children.map((child) => lastStep(child).record.time);
	if (start === null || ends.includes(null)) return null;
	const end = (ends as number[]).reduce((latest, time) => Math.max(latest, time), start);
	const readers = handbacks.flatMap(({ index }) => parent.steps[index] ?? []);
	const heard = readers.reduce((latest, { record }) => Math.max(latest, record.time ?? Infinity), end);
	if (outlasts(heard - end, "5m")) return null;
	const most = heard - start;
	if (handbacks.length === 1) return { least: end - start, most };
	if (children.some(({ steps }) => steps.some(({ ms }) => outlasts(ms, "5m")))) return null;
	return { least: total(readers.slice(1), ({ ms }) => ms ?? 0), most };
}

/** What these children wrote to report their work. */
export function answerTokens(children: Thread[]): number {
	return total(children.filter(usedTools), (child) => lastStep(child).output);
}

export function lastStep({ steps }: Thread): Step {
	return steps.at(-1) as Step;
}
