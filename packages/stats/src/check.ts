export function checkFinite(values: readonly number[], name: string): void {
	const index = values.findIndex((value) => !Number.isFinite(value));
	if (index >= 0) throw new RangeError(`${name}[${index}] is ${values[index]}. Give finite numbers.`);
}

export function checkPositive(values: readonly number[], name: string): void {
	const index = values.findIndex((value) => !(Number.isFinite(value) && value > 0));
	if (index >= 0) throw new RangeError(`${name}[${index}] is ${values[index]}. Give finite numbers above zero.`);
}
