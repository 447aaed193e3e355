import { contextWindow } from "@fanmeter/metering";

const known = new Map<string, number>();

/** The most tokens that a model takes in a prompt. With no known window, nothing is assumed to pass it. */
export function findWindow(model: string): number {
	const window = known.get(model) ?? contextWindow(model) ?? Infinity;
	known.set(model, window);
	return window;
}
