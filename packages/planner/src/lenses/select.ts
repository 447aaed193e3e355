import picomatch from "picomatch";
import { checkInput } from "../input.js";
import { foldName } from "./record.js";
import { DEFAULT_LENS_RULES, type LensRules, lensRulesSchema } from "./rules.js";

export interface LensSelection {
	files: number;
	/** The domains that the change touches, joined by "+": the `diff_shape` to log its review under. */
	diff_shape: string;
	/** Cheapest first. `files` are those that call for the lens, and `cost` is null for a lens with no rule. */
	run: { name: string; cost: number | null; domains: string[]; files: string[] }[];
	skip: string[];
}

export interface SelectOptions {
	rules?: LensRules;
	/** Lenses known from elsewhere, such as a log. One that has no rule cannot be gated, so it runs, last. */
	otherLenses?: readonly string[];
}

/** Picks the lenses that a change needs, from its paths alone. */
export function selectLenses(
	paths: readonly string[],
	{ rules = DEFAULT_LENS_RULES, otherLenses = [] }: SelectOptions = {},
): LensSelection {
	const { domains, lenses } = checkInput(lensRulesSchema, rules);
	const files = [...new Set(paths)];
	const touched = filesByDomain(files, domains);
	const ruled = lenses
		.toSorted((a, b) => a.cost - b.cost)
		.map(({ name, cost, domains }) => ({
			name,
			cost,
			domains: domains?.filter((domain) => touched.has(domain)) ?? [],
			files: domains ? [...new Set(domains.flatMap((domain) => touched.get(domain) ?? []))] : files,
		}));
	const unruled = otherLenses.filter((name) => !lenses.some((lens) => foldName(lens.name) === foldName(name)));
	const all = [...ruled, ...unruled.map((name) => ({ name, cost: null, domains: [], files }))];
	return {
		files: files.length,
		diff_shape: [...touched.keys()].sort().join("+") || "other",
		run: all.filter((lens) => lens.files.length > 0),
		skip: all.filter((lens) => lens.files.length === 0).map(({ name }) => name),
	};
}

function filesByDomain(files: string[], domains: LensRules["domains"]): Map<string, string[]> {
	const matchers = new Map(
		Object.entries(domains).map(([name, { paths }]) => [name, picomatch(paths, { dot: true, nocase: true })]),
	);
	const isIn = (file: string, domain: string): boolean => matchers.get(domain)?.(file) ?? false;
	const found = Object.entries(domains).map(([name, { except = [] }]): [string, string[]] => [
		name,
		files.filter((file) => isIn(file, name) && !except.some((other) => isIn(file, other))),
	]);
	return new Map(found.filter(([, matched]) => matched.length > 0));
}
