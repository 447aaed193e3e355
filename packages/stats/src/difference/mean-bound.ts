const HALVINGS = 36;

/**
 * A lower bound on the mean that `values` were drawn from, wrong with chance `tail` (Gaffke's bound). It weighs the values,
 * and one unseen value at `worst`, with uniformly random weights, and takes that quantile of the weighted mean.
 * On two possible values it is the Clopper-Pearson bound.
 */
export function lowerMeanBound(values: readonly number[], worst: number, tail: number): number {
	const points = [...values, worst];
	let [low, high] = [Math.min(...points), Math.max(...points)];
	for (let step = 0; step < HALVINGS; step++) {
		const middle = (low + high) / 2;
		if (chanceBelow(points, middle) <= tail) low = middle;
		else high = middle;
	}
	return low;
}

/**
 * The weights are exponential waiting times, scaled to add up to 1. So the mean is below `limit` when the points above it,
 * waiting in turn, are all done before those below it are, and each step of that race has a known chance.
 */
function chanceBelow(points: number[], limit: number): number {
	const above = points.filter((point) => point > limit).map((point) => point - limit);
	const below = points.filter((point) => point < limit).map((point) => limit - point);
	// wins[left] is the chance for the points above so far, against the first `left` points below.
	const wins = new Float64Array(below.length + 1).fill(1, 1);
	for (const rise of above)
		for (const [at, fall] of below.entries())
			wins[at + 1] = (fall * (wins[at + 1] as number) + rise * (wins[at] as number)) / (rise + fall);
	return wins[below.length] as number;
}
