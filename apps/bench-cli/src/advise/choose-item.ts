import type { Advice } from "@fanmeter/analysis";

/** The clients that an experiment can run. Their drivers have the sources' names. */
const DRIVEN = ["claude-code", "codex"];

export function canTry({ source, setting }: Advice): boolean {
	return setting !== null && DRIVEN.includes(source);
}

/** The number of the largest change that is worth an experiment. A cache's lifetime cannot change the work, so it comes last. */
export function chooseItem(advice: Advice[]): number | null {
	const open = advice.filter(canTry);
	const chosen = open.find(({ code }) => code !== "cache-lifetime") ?? open[0];
	return chosen ? advice.indexOf(chosen) + 1 : null;
}
