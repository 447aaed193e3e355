import { defaultRangeExtractor, useVirtualizer } from "@tanstack/react-virtual";
import { type KeyboardEvent, type ReactNode, useMemo, useRef, useState } from "react";
import { formatCount } from "../ui/figures.js";
import type { AgentActivity, Clock, Overlap } from "./activity.js";
import { AgentRow, ROW_HEIGHT, rowElementId } from "./agent-row.js";
import { type Move, moveFor, type Row, type View, visibleRows } from "./rows.js";
import { Legend, Overview } from "./timeline.js";
import { TreeTools } from "./tree-tools.js";

const TOOLS_FROM_AGENTS = 16;

interface Props {
	agents: Map<string, AgentActivity>;
	clock: Clock;
	overlap: Overlap;
	selectedId: string;
	onSelect(id: string): void;
}

/** Draws only the rows in view, and keeps focus on the tree itself, so that a row can leave without losing it. */
export function AgentTree({ agents, clock, overlap, selectedId, onSelect }: Props): ReactNode {
	const [view, setView] = useState<View>({ collapsed: new Set(), filter: "" });
	const rows = useMemo(() => visibleRows(agents, view), [agents, view]);
	const selectedAt = rows.findIndex(({ id }) => id === selectedId);
	const at = Math.max(selectedAt, 0);
	const scroller = useRef<HTMLDivElement>(null);
	const list = useVirtualizer({
		count: rows.length,
		getScrollElement: () => scroller.current,
		estimateSize: () => ROW_HEIGHT,
		overscan: 12,
		// A screen reader needs the current row to exist, even when it is scrolled away.
		rangeExtractor: (range) => [...new Set([...defaultRangeExtractor(range), at])].sort((a, b) => a - b),
	});

	const apply = (move: Move): void => {
		const id = "select" in move ? move.select : move.toggle;
		onSelect(id);
		list.scrollToIndex(rows.findIndex((row) => row.id === id));
		if ("select" in move) return;
		const collapsed = new Set(view.collapsed);
		if (!collapsed.delete(id)) collapsed.add(id);
		setView({ ...view, collapsed });
	};
	const onKeyDown = (event: KeyboardEvent): void => {
		const move = event.ctrlKey || event.metaKey || event.altKey ? undefined : moveFor(event.key, rows, at);
		if (!move) return;
		event.preventDefault();
		apply(move);
	};

	return (
		<div className="agents">
			<div className="agents-head">
				<p className="overview-label">
					<strong>Side by side</strong>
					<span className="muted">At most {formatCount(overlap.peak)} at once</span>
				</p>
				<Overview overlap={overlap} clock={clock} />
				<span className="column-label time">Time</span>
				<span className="column-label cost">Cost</span>
			</div>
			<div
				ref={scroller}
				className="tree"
				role="tree"
				aria-label="Agent tree"
				aria-activedescendant={rows[at] && rowElementId(rows[at].id)}
				tabIndex={0}
				hidden={rows.length === 0}
				onKeyDown={onKeyDown}
			>
				<div role="none" style={{ height: list.getTotalSize() }}>
					{list.getVirtualItems().map(({ index, start }) => {
						const row = rows[index] as Row;
						return (
							<AgentRow
								key={row.id}
								row={row}
								top={start}
								clock={clock}
								current={index === at}
								selected={index === selectedAt}
								onMove={apply}
							/>
						);
					})}
				</div>
			</div>
			{rows.length === 0 && <p className="splash">No agent matches.</p>}
			<div className="agents-foot">
				<Legend />
				{agents.size >= TOOLS_FROM_AGENTS && <TreeTools agents={agents} view={view} onChange={setView} />}
			</div>
		</div>
	);
}
