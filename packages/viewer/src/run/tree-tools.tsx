import type { ReactNode } from "react";
import type { AgentActivity } from "./activity.js";
import type { View } from "./rows.js";

interface Props {
	agents: Map<string, AgentActivity>;
	view: View;
	onChange(view: View): void;
}

/** For finding one's way in a tree that is too large to take in. */
export function TreeTools({ agents, view, onChange }: Props): ReactNode {
	const isFolded = view.collapsed.size > 0;
	// The root comes first, and stays open.
	const toggleAll = (): void => onChange({ ...view, collapsed: new Set(isFolded ? [] : [...agents.keys()].slice(1)) });
	return (
		<div className="tree-tools">
			<input
				type="search"
				aria-label="Filter agents"
				placeholder="Filter by task, type or status"
				value={view.filter}
				onChange={(event) => onChange({ ...view, collapsed: new Set(), filter: event.target.value })}
			/>
			<button type="button" className="more" onClick={toggleAll}>
				{isFolded ? "Expand all" : "Collapse all"}
			</button>
		</div>
	);
}
