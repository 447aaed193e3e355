import { randomLcg, randomLogNormal } from "d3-random";

// Code with capitals, quotes, escapes and other scripts, and with the very keys that a careless scan would match.
const SNIPPETS = [
	'const userId = await store.findUser({ name: "Zoë" });\n',
	"export function toTitle(text: string): string {\n\treturn text.trim();\n}\n",
	"// The queue is drained in order, and an error stops it.\n",
	"if (response.status !== 200) throw new Error(`failed: ` + url);\n",
	"for (const item of items) total += item.price * item.count;\n",
	"    42→  expect(result).toEqual([1, 2, 3]);\n",
	"完了しました\n",
	'{"type":"assistant","agentId":"a1","usage":{"output_tokens":7}}\n',
];

export interface Random {
	below(limit: number): number;
	/** Log-normal, as sizes and pauses are. */
	around(median: number, spread: number): number;
	hex(length: number): string;
	/** Source code, of a length around this. */
	text(median: number): string;
}

/** Seeded, so that every run writes the same history. */
export function createRandom(): Random {
	const random = randomLcg(1);
	const below = (limit: number): number => Math.floor(random() * limit);
	const around = (median: number, spread: number): number =>
		Math.ceil(randomLogNormal.source(random)(Math.log(median), spread)());
	const hex = (length: number): string => Array.from({ length }, () => below(16).toString(16)).join("");
	const source = Array.from({ length: 20_000 }, () => SNIPPETS[below(below(20) === 0 ? 8 : 6)]).join("");
	const text = (median: number): string => source.substr(below(source.length / 2), around(median, 1.3));
	return { below, around, hex, text };
}
