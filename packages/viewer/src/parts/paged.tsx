import { formatCount } from "@fanmeter/metering/figures";
import type { ReactNode } from "react";
import { useKept } from "./kept.js";
import { useOnPaper } from "./paper.js";

const MOST_ON_PAPER = 2000;

/** The first items of a long list, and what stands below them: a button for more or, on paper, a count of the rest. */
export function usePaged<Item>(
	items: Item[],
	noun: string,
	first = 50,
	name = noun,
): { shown: Item[]; rest: ReactNode } {
	const [wanted, want] = useKept(`length of ${name}`, first);
	const onPaper = useOnPaper();
	const shown = items.slice(0, onPaper ? MOST_ON_PAPER : wanted);
	const left = formatCount(items.length - shown.length);
	if (shown.length === items.length) return { shown, rest: null };
	const rest = onPaper ? (
		<p className="note">
			{left} more {noun} are left out.
		</p>
	) : (
		<button type="button" className="more" onClick={() => want(wanted * 3)}>
			Show more {noun} ({left} left)
		</button>
	);
	return { shown, rest };
}
