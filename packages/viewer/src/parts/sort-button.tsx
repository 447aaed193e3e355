import type { ReactNode } from "react";
import { useOnPaper } from "./paper.js";

interface Props {
	title: string;
	/** Given while the list is in this order. */
	direction: "ascending" | "descending" | undefined;
	onPress(): void;
}

/** A column's title, which sorts by that column where a script runs. */
export function SortButton({ title, direction, onPress }: Props): ReactNode {
	if (useOnPaper()) return title;
	return (
		<button type="button" className="sort" data-direction={direction} aria-pressed={!!direction} onClick={onPress}>
			{title}
		</button>
	);
}
