import { writeRate } from "@fanmeter/metering";
import type { Step } from "../replay/steps.js";
import { nextRestart, type SoundSpawn, type Thread } from "../replay/threads.js";
import { total } from "../sums.js";
import { answerTokens, type Handback, lastStep } from "./handbacks.js";

/** How far something that the record leaves open could lower or raise a saving, in dollars. */
export interface Uncertainty {
	down: number;
	up: number;
}

/** Output that was not logged may be more than its estimate. */
export function boundUnloggedOutput(spawn: SoundSpawn, handbacks: Handback[]): Uncertainty {
	const spawner = spawn.parent.steps[spawn.index] as Step;
	let [down, up] = [0, 0];
	for (const { steps } of spawn.children) {
		for (const step of steps.slice(0, -1)) {
			const most = step.mostOutput === Infinity ? 0 : step.mostOutput - step.output;
			const inlineExtra = most * (outputPrice(spawner) - outputPrice(step));
			if (inlineExtra > 0) up += inlineExtra;
			else down -= inlineExtra;
		}
	}
	// Inline, the brief and the answers may not be written at all.
	for (const { index, children, tokens } of handbacks) {
		const writers = [...children.map(lastStep), ...(index === spawn.index + 1 ? [spawner] : [])];
		const unlogged = writers.filter(({ record }) => !record.exact);
		const open =
			Math.min(
				tokens,
				total(writers, ({ mostOutput }) => mostOutput),
			) - total(writers, ({ output }) => output);
		if (open <= 0) continue;
		const answerPrice = unlogged.some((step) => step !== spawner) ? outputPrice(spawner) : 0;
		// Or that growth was other work, such as the result of another call in the same reply, which stays inline.
		const otherWorkPrice = writePrice(spawn.parent.steps[index] as Step) + carryAfter(spawn.parent, index);
		up += open * Math.max(answerPrice, otherWorkPrice);
		down += open * Math.max(...unlogged.map(outputPrice));
	}
	return { down, up };
}

/**
 * A replay does all of a child's work at its spawn. Of a child that was resumed, or ran in the background, some might
 * have been done as late as it really was: on a larger context, and carried for less long.
 */
export function boundLateWork({ parent, index, children }: SoundSpawn, handbacks: Handback[]): Uncertainty {
	if (handbacks.length === 1) return { down: 0, up: 0 };
	const { steps } = parent;
	const spawner = steps[index] as Step;
	const early = carryAfter(parent, index + 1);
	let shift = 0;
	for (const child of children) {
		let [at, late] = [index + 1, early];
		for (const { record, prompt, previous } of child.steps.slice(1)) {
			const from = at;
			while ((steps[at + 1]?.record.time ?? Infinity) < (record.time ?? -Infinity)) at++;
			if (at === index + 1) continue;
			if (at > from) late = carryAfter(parent, at);
			const context = (steps[at] as Step).prompt - spawner.prompt;
			shift += Math.max(0, prompt - previous) * (late - early) + (context * (spawner.rates?.cache_read ?? 0)) / 1e6;
		}
	}
	return { down: Math.max(0, -shift), up: Math.max(0, shift) };
}

/** Inline, nobody needs a report of the work, unless writing it was the work. */
export function boundReports({ parent: { steps } }: SoundSpawn, handbacks: Handback[]): Uncertainty {
	const up = total(handbacks, ({ index, children }) => {
		const reader = steps[index];
		return reader ? Math.max(0, answerTokens(children) - reader.output) * outputPrice(reader) : 0;
	});
	return { down: 0, up };
}

/** What one token more in its context costs a thread from here to its next compaction. */
function carryAfter(thread: Thread, index: number): number {
	const later = thread.steps.slice(index + 1, nextRestart(thread, index));
	return total(later, (step) => (step.cause ? writePrice(step) : (step.rates?.cache_read ?? 0) / 1e6));
}

function writePrice({ rates, lifetime }: Step): number {
	return rates ? writeRate(rates, lifetime) / 1e6 : 0;
}

function outputPrice({ rates }: Step): number {
	return (rates?.output ?? 0) / 1e6;
}
