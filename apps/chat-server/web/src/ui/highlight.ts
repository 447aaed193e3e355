import { findBestTerm, findTerms, type Stretch } from "../../../src/turn/search-text.js";

const MOST_HIGHLIGHTS = 500;

/** Highlights the terms in these elements, under a name that the style sheet knows. Gives the best match, to scroll to. */
export function highlightTerms(name: string, elements: Iterable<Element>, terms: string[]): Range | undefined {
	const pieces: { node: Node; start: number }[] = [];
	let text = "";
	for (const element of elements) {
		const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT | NodeFilter.SHOW_ELEMENT);
		for (let node = walker.nextNode(); node; node = walker.nextNode()) {
			if (node instanceof Text) {
				pieces.push({ node, start: text.length });
				text += node.data;
			} else if ((node as Element).matches("br, p, li, h3, pre, td, th")) text += "\n";
		}
		text += "\n";
	}
	const toRange = ({ start, end }: Stretch): Range => {
		const range = new Range();
		const [first, last] = [start, end - 1].map((at) => pieces.findLast((piece) => piece.start <= at));
		if (first) range.setStart(first.node, start - first.start);
		if (last) range.setEnd(last.node, Math.min(end - last.start, (last.node as Text).length));
		return range;
	};
	const ranges = findTerms(text, terms).flatMap((found) => found.slice(0, MOST_HIGHLIGHTS).map(toRange));
	// Firefox has these from 140.
	CSS.highlights?.set(name, new Highlight(...ranges));
	const best = findBestTerm(text, terms);
	return best && toRange(best);
}
