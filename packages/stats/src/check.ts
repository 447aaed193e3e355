export function checkFinite(values: readonly number[], name: string): void {
	const index = values.findIndex((value) => !Number.isFinite(value));
	if (index >= 0) throw new RangeError(`${name}[${index}] is ${values[index]}. Give finite numbers.`);
}

export function checkPositive(values: readonly number[], name: string): void {
	const index = values.findIndex((value) => !(Number.isFinite(value) && value > 0));
	if (index >= 0) throw new RangeError(`${name}[${index}] is ${values[index]}. Give finite numbers above zero.`);
}

export const DEFAULT_LEVEL = 0.95;

export interface LevelOptions {
	/** The least chance that the interval holds the truth. The default is 0.95. */
	level?: number;
}

export function checkLevel(level: number): void {
	if (!(level >= 0.5 && level < 1)) throw new RangeError(`level is ${level}. Give a number from 0.5 to below 1.`);
}
