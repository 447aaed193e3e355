import { type Advice, isStartedByHand } from "@fanmeter/analysis";
import { isDriven } from "@fanmeter/experiment/options";

/** A scripted run never uses the fast tier or an agent that is started by hand, so both arms would be the same. */
export function canTry({ code, source, scope, setting }: Advice): boolean {
	return setting !== null && isDriven(source) && code !== "fast-mode" && !isStartedByHand(source, scope);
}

/** The number of the first change that is worth an experiment. A cache's lifetime cannot change the work, so it comes last. */
export function chooseItem(advice: Advice[]): number | null {
	const open = advice.filter(canTry);
	const chosen = open.find(({ code }) => code !== "cache-lifetime") ?? open[0];
	return chosen ? advice.indexOf(chosen) + 1 : null;
}
