import { useLayoutEffect, useRef } from "react";
import { type StickToBottomInstance, useStickToBottom } from "use-stick-to-bottom";
import { highlightTerms } from "../ui/highlight.js";

type ReadingPlace = Pick<StickToBottomInstance, "scrollRef" | "contentRef" | "scrollToBottom"> & {
	scrollToTurn(number: number): void;
};

/**
 * Follows the newest text, until the reader scrolls away or asks for the `wanted` turn. Turns that load above `first`
 * leave what is in view where it is, which a browser does not see to at the very top. A search leads to its `terms`.
 */
export function useReadingPlace(first: number, wanted: number | null, terms: string[]): ReadingPlace {
	const { scrollRef, contentRef, scrollToBottom, stopScroll } = useStickToBottom({
		initial: wanted === null && "instant",
		resize: "instant",
	});
	const top = useRef<{ number: number; offset: number }>(undefined);
	const findTurn = (number: number | null | undefined): HTMLElement | null | undefined =>
		contentRef.current?.querySelector<HTMLElement>(`[data-turn="${number}"]`);

	// biome-ignore lint/correctness/useExhaustiveDependencies: only a change of the first turn moves the others
	useLayoutEffect(() => {
		const former = findTurn(top.current?.number);
		if (former && top.current && first < top.current.number && scrollRef.current?.scrollTop === 0) {
			stopScroll();
			scrollRef.current.scrollTop = former.offsetTop - top.current.offset;
		}
		// The button that was pressed goes with the last page.
		if (document.activeElement === document.body) former?.focus({ preventScroll: true });
		top.current = { number: first, offset: findTurn(first)?.offsetTop ?? 0 };
	}, [first]);

	const scrollToTurn = (number: number): void => {
		stopScroll();
		findTurn(number)?.scrollIntoView();
	};
	const target = wanted !== null && wanted >= first ? wanted : null;
	// biome-ignore lint/correctness/useExhaustiveDependencies: once for each turn or match that is asked for
	useLayoutEffect(() => {
		const texts = findTurn(target)?.querySelectorAll(".prompt > p, :scope > .markdown") ?? [];
		const match = highlightTerms("matches", texts, terms);
		const scroller = scrollRef.current;
		if (target === null || !scroller) return;
		scrollToTurn(target);
		const { top, height } = scroller.getBoundingClientRect();
		const below = (match?.getBoundingClientRect().top ?? 0) - top;
		if (below > height / 2) scroller.scrollTop += below - height / 3;
	}, [target, terms]);
	return { scrollRef, contentRef, scrollToBottom, scrollToTurn };
}
