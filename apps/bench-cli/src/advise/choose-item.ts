import type { Advice } from "@fanmeter/analysis";

/** The clients that an experiment can run. Their drivers have the sources' names. */
const DRIVEN = ["claude-code", "codex"];

/** A scripted run never uses the fast tier or Codex's /review, so both arms would be the same. */
export function canTry({ code, source, scope, setting }: Advice): boolean {
	const isInteractive = code === "fast-mode" || (source === "codex" && scope === "review");
	return setting !== null && DRIVEN.includes(source) && !isInteractive;
}

/** The number of the first change that is worth an experiment. A cache's lifetime cannot change the work, so it comes last. */
export function chooseItem(advice: Advice[]): number | null {
	const open = advice.filter(canTry);
	const chosen = open.find(({ code }) => code !== "cache-lifetime") ?? open[0];
	return chosen ? advice.indexOf(chosen) + 1 : null;
}
