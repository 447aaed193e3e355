import { groupBy } from "@fanmeter/events";
import type { Span } from "./types.js";

/** One file's share of a call that read it. */
export interface FileRead {
	file: string;
	tokens: number;
	/** Its write, and every later read. */
	cost_usd: number;
	/** Its `first` is the step that first had the text. */
	span: Span;
}

export function listReads(spans: Span[]): FileRead[] {
	return spans.flatMap((span) => {
		const { action, call, tokens, cost_usd } = span;
		if (action?.kind !== "read" || call?.is_error) return [];
		const count = action.files.length;
		return action.files.map((file) => ({ file, tokens: tokens / count, cost_usd: cost_usd / count, span }));
	});
}

/** A file that several siblings each read. */
export interface RepeatedRead {
	file: string;
	/** The least that any of them read of it, which is all that they surely have in common. */
	tokens: number;
	/** Each one's first read of it, with `sibling` its index in the list given. */
	reads: (FileRead & { sibling: number })[];
}

/** `toKey` says which reads are of the same thing. By default, those of one file are. */
export function findRepeatedReads(
	readsBySibling: FileRead[][],
	toKey = ({ file }: FileRead): string => file,
): RepeatedRead[] {
	const firsts = readsBySibling.flatMap((reads, sibling) =>
		Array.from(groupBy(reads, ({ file }) => file).values(), ([read]) => ({ sibling, ...read })),
	);
	return [...groupBy(firsts, toKey).values()].flatMap((reads) => {
		const tokens = Math.floor(reads.reduce((least, read) => Math.min(least, read.tokens), Infinity));
		const isShared = reads.some(({ sibling }) => sibling !== reads[0].sibling);
		return isShared ? { file: reads[0].file, tokens, reads } : [];
	});
}
