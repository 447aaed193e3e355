import { contextWindow } from "@fanmeter/metering";
import type { Step } from "./steps.js";

/** What a client allows unless it is asked for more, whatever the model could take. */
export const STANDARD_WINDOW = 200_000;

const known = new Map<string, number>();

/** The most tokens that a model takes in a prompt. With no known window, nothing is assumed to pass it. */
export function findWindow(model: string): number {
	const window = known.get(model) ?? contextWindow(model) ?? Infinity;
	known.set(model, window);
	return window;
}

/** The window that the client states, or else the smallest that holds a prompt which is known to have fitted. */
export function findThreadWindow(steps: Step[], fitted: number): number {
	const last = steps.at(-1)?.record;
	if (!last) return STANDARD_WINDOW;
	if (last.context_window !== undefined) return last.context_window;
	const listed = findWindow(last.model);
	return [Math.min(listed, STANDARD_WINDOW), listed].find((window) => fitted <= window) ?? Infinity;
}
