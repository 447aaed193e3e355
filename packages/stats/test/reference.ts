import { readFileSync } from "node:fs";
import { randomLcg, randomNormal } from "d3-random";

/** SciPy's answers. */
export const reference = JSON.parse(readFileSync(new URL("data/stats-reference.json", import.meta.url), "utf8"));

/** A seeded source of multiplicative noise, with this spread on the log scale. */
export function noiseOf(spread, seed = 1) {
	const normal = randomNormal.source(randomLcg(seed))(0, spread);
	return () => Math.exp(normal());
}

export const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));

export const shareOf = (items, holds) => items.filter(holds).length / items.length;
