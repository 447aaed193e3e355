import { formatCount, formatUsd } from "../output/figures.js";

export const SIMULATED = "SIMULATED: these figures come from a simulator, not from a real model.";

export function atLeast(figure: string, lowerBound: boolean): string {
	return lowerBound ? `≥ ${figure}` : figure;
}

/** Usage with no price at all is not shown as free. */
export function formatCost(usd: number, lowerBound: boolean): string {
	return lowerBound && usd === 0 ? "no price" : atLeast(formatUsd(usd), lowerBound);
}

export function plural(count: number, noun: string): string {
	return `${formatCount(count)} ${noun}${count === 1 ? "" : "s"}`;
}

export function shorten(text: string, width: number): string {
	const characters = [
		...text
			.slice(0, width * 4)
			.trim()
			.replace(/\s+/g, " "),
	];
	return characters.length > width ? `${characters.slice(0, width - 1).join("")}…` : characters.join("");
}
