import { compareVersions, type ModelName, parseModelName } from "./model-name.js";

/**
 * The ids that may stand in for a model that has no price, nearest first, in groups that are equally near. A relative
 * has the model's own words, as `gpt-6.2-astra` has for `gpt-6.3-astra`. A name that is new to its line has only the
 * models of its generation.
 */
export function rankRelatives(model: string, ids: readonly string[]): string[][] {
	const name = parseModelName(model);
	if (!name) return [];
	const line = ids.flatMap((id) => parseModelName(id) ?? []).filter((other) => other.line === name.line);
	const namesakes = line.filter(
		({ words }) => words.length > 0 === name.words.length > 0 && words.every((word) => name.words.includes(word)),
	);
	const relatives = namesakes.length > 0 ? namesakes : line.filter(({ major }) => major === name.major);
	const compare = (a: ModelName, b: ModelName): number =>
		namesakes.length > 0
			? b.words.length - a.words.length || compareAges(a, b, name)
			: compareAges(a, b, name) || a.words.length - b.words.length;

	const groups: ModelName[][] = [];
	for (const relative of relatives.sort(compare)) {
		const last = groups.at(-1);
		if (last?.[0] && compare(last[0], relative) === 0) last.push(relative);
		else groups.push([relative]);
	}
	return groups.map((group) => group.map(({ bare }) => bare));
}

/** A model's predecessors come first, newest first, and then its successors, oldest first. */
function compareAges(a: ModelName, b: ModelName, model: ModelName): number {
	const [isALater, isBLater] = [compareVersions(a, model) > 0, compareVersions(b, model) > 0];
	if (isALater !== isBLater) return isALater ? 1 : -1;
	return isALater ? compareVersions(a, b) : compareVersions(b, a);
}
