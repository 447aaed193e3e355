/** Natural logarithms of a unit size and of the ratio measured there. */
export interface Point {
	x: number;
	y: number;
}

/** The best curve with a given centre. */
export interface Curve {
	/** The sum of squared residuals. */
	misfit: number;
	at(x: number): number;
	/** The variance of `at(x)`, in units of one point's variance. */
	leverage(x: number): number;
}

const MAX_DROP = 12;
const MAX_STEPS = 8;

/**
 * On log scales, (a + bu) / (1 + cu) is an S-shaped step with a level, a drop and a centre. With the centre fixed it is
 * almost linear in the other two, so a few Gauss-Newton steps fit it from any start, where a general solver can stall.
 */
export function fitAround(centre: number, points: readonly Point[]): Curve {
	const ys = points.map(({ y }) => y);
	const sizes = points.map(({ x }) => Math.exp(x - centre));
	let drop = 0;
	for (let step = 1; ; step++) {
		const half = Math.exp(drop / 2);
		const residuals = centred(sizes.map((size, index) => (ys[index] as number) - height(size, half)));
		const slopes = centred(sizes.map((size) => heightPerDrop(size, half)));
		const spread = Math.max(dot(slopes.values, slopes.values), Number.EPSILON);
		const next = Math.max(-MAX_DROP, Math.min(MAX_DROP, drop + dot(slopes.values, residuals.values) / spread));
		if (Math.abs(next - drop) < 1e-4 || step === MAX_STEPS) {
			return {
				misfit: dot(residuals.values, residuals.values),
				at: (x) => residuals.mean + height(Math.exp(x - centre), half),
				leverage: (x) => 1 / points.length + (heightPerDrop(Math.exp(x - centre), half) - slopes.mean) ** 2 / spread,
			};
		}
		drop = next;
	}
}

// `size` is relative to the centre, and `half` is e to the power of half the drop.
const height = (size: number, half: number): number => Math.log((1 + size / half) / (1 + size * half));

const heightPerDrop = (size: number, half: number): number => -(size / (size + half) + size / (size + 1 / half)) / 2;

function centred(values: number[]): { mean: number; values: number[] } {
	const mean = values.reduce((sum, value) => sum + value, 0) / values.length;
	return { mean, values: values.map((value) => value - mean) };
}

function dot(a: number[], b: number[]): number {
	return a.reduce((sum, value, index) => sum + value * (b[index] as number), 0);
}
