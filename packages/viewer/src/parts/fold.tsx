import { formatCount } from "@fanmeter/metering/figures";
import { type ReactNode, useState } from "react";
import { useKept } from "./kept.js";
import { useOnPaper } from "./paper.js";
import { inertText } from "./text.js";

interface FoldProps {
	summary: ReactNode;
	/** What it is remembered by, where its summary is no plain text or may change. */
	name?: string;
	startsOpen?: boolean;
	children(): ReactNode;
}

/** Its content may be large, so it is made only once it is opened. */
export function Fold({ summary, name = String(summary), startsOpen = false, children }: FoldProps): ReactNode {
	const [open, setOpen] = useKept(`fold ${name}`, startsOpen);
	const onPaper = useOnPaper();
	return (
		<details className="fold" open={open} onToggle={(event) => setOpen(event.currentTarget.open)}>
			<summary>{summary}</summary>
			{(open || onPaper) && children()}
		</details>
	);
}

/** Text from a transcript. Past `most` characters the rest is a press away or, on paper, left out and counted. */
export function Excerpt({ text, most = Infinity }: { text: string; most?: number }): ReactNode {
	const [whole, setWhole] = useState(false);
	const onPaper = useOnPaper();
	const cut = whole ? 0 : text.length - most;
	const rest = `${formatCount(cut)} more characters`;
	return (
		<pre className="excerpt">
			{inertText(cut > 0 ? text.slice(0, most) : text)}
			{cut > 0 && onPaper && <em>… {rest}</em>}
			{cut > 0 && !onPaper && (
				<button type="button" className="more" onClick={() => setWhole(true)}>
					Show {rest}
				</button>
			)}
		</pre>
	);
}
