const MOST_TERMS = 10;

export interface Stretch {
	start: number;
	end: number;
}

/**
 * Text as it is searched: without case, accents, Markdown's emphasis or what a text column cannot hold, and with one
 * kind of quote and of space. Neither database folds more than ASCII unless it is set up to, so it is done here.
 */
export function foldText(text: string): string {
	return text
		.normalize("NFKD")
		.toLowerCase()
		.replaceAll("ς", "σ")
		.replaceAll(/[‘’‚ʼ]/g, "'")
		.replaceAll(/[“”„«»]/g, '"')
		.replaceAll(/[\u0300-\u036f]|[*`\0\p{Cs}]/gu, "")
		.replaceAll(/\s+/g, " ")
		.normalize("NFC");
}

/** Each quoted phrase and each other word, less the punctuation that a sentence puts around it. */
export function searchTerms(query: string): string[] {
	const terms = Array.from(foldText(query).matchAll(/"([^"]+)"|\S+/g), ([word, phrase]) =>
		phrase ? phrase.trim() : word.replaceAll(/^[¿¡("']+|[?!.,;:)"'。、]+$/g, "") || word,
	);
	return terms.filter(Boolean).slice(0, MOST_TERMS);
}

/** Where the terms stand in a text as it was written, term by term. */
export function findTerms(text: string, terms: string[]): Stretch[][] {
	// Folding changes a text's length, so each letter is folded alone, and its place kept.
	const known = new Map<string, string>();
	const places: Stretch[] = [];
	let folded = "";
	for (const { 0: letter, index } of text.matchAll(/[\s*`]+|\P{M}\p{M}*/gu)) {
		const part = known.get(letter) ?? foldText(letter);
		known.set(letter, part);
		folded += part;
		while (places.length < folded.length) places.push({ start: index, end: index + letter.length });
	}
	return terms.map((term) => {
		const found: Stretch[] = [];
		for (let at = folded.indexOf(term); at !== -1; at = folded.indexOf(term, at + term.length)) {
			found.push({ start: places[at]?.start ?? 0, end: places[at + term.length - 1]?.end ?? 0 });
		}
		return found;
	});
}

/** The place that best shows a match: the first of the longest term that is there. */
export function findBestTerm(text: string, terms: string[]): Stretch | undefined {
	const longestFirst = terms.toSorted((a, b) => b.length - a.length);
	return findTerms(text, longestFirst).find((found) => found.length > 0)?.[0];
}
