import { ChevronsDownUp, ChevronsUpDown } from "lucide-react";
import type { ReactNode } from "react";
import { IconButton } from "../ui/icon-button.js";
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
		<>
			<input
				type="search"
				aria-label="Filter agents"
				placeholder="Filter by goal, type or status"
				value={view.filter}
				onChange={(event) => onChange({ collapsed: new Set(), filter: event.target.value })}
			/>
			<IconButton
				icon={isFolded ? ChevronsUpDown : ChevronsDownUp}
				label={isFolded ? "Expand all" : "Collapse all"}
				onClick={toggleAll}
			/>
		</>
	);
}
