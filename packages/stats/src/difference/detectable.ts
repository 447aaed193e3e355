import jStat from "jstat";
import { checkLevel, DEFAULT_LEVEL, type LevelOptions } from "../check.js";

const POWER = 0.8;

export interface Detectable {
	/** The fewest tasks that must be won, with none lost, for a verdict. */
	wins: number;
	/** The true difference that gives so many wins four times in five. */
	difference: number;
}

/**
 * The least difference that a suite of pass-or-fail tasks is likely to show, or null if it is too small to show any.
 * It is the best case, in which the better arm loses no task by chance.
 */
export function detectableDifference(tasks: number, { level = DEFAULT_LEVEL }: LevelOptions = {}): Detectable | null {
	checkLevel(level);
	if (!Number.isInteger(tasks) || tasks < 0) throw new RangeError(`tasks is ${tasks}. Give a whole number.`);
	const wins = Math.ceil(Math.log2(2 / (1 - level)));
	return tasks < wins ? null : { wins, difference: jStat.beta.inv(POWER, wins, tasks - wins + 1) };
}
