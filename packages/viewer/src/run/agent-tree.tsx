import { timeAgent } from "@fanmeter/analysis";
import { defaultRangeExtractor, useVirtualizer } from "@tanstack/react-virtual";
import {
	type KeyboardEvent,
	type MouseEvent,
	memo,
	type ReactNode,
	useCallback,
	useEffect,
	useId,
	useMemo,
	useRef,
} from "react";
import { useKept } from "../parts/kept.js";
import { useOnPaper } from "../parts/paper.js";
import { SortButton } from "../parts/sort-button.js";
import type { AgentActivity } from "./activity.js";
import { AgentCells } from "./agent-row.js";
import type { Clock } from "./clock.js";
import { PaperTree } from "./paper-tree.js";
import { actionFor, type KeyAction, type Order, type Row, type View, visibleRows } from "./rows.js";
import { TreeFrame, type TreeProps } from "./tree-frame.js";
import { TreeTools } from "./tree-tools.js";

const ROW_HEIGHT = 42;
const TOOLS_FROM_AGENTS = 16;

const WEIGHTS: Record<Order, (activity: AgentActivity, clock: Clock) => number> = {
	time: (activity, clock) => timeAgent(activity, clock)?.seconds ?? 0,
	cost: ({ agent }) => agent.subtree.cost_usd,
};

// Scrolling draws the tree again, and one lane may hold thousands of calls.
const Cells = memo(AgentCells);

interface Props extends TreeProps {
	now?: number;
	/** The filter to start with. */
	filter?: string;
	selectedId: string | undefined;
	onSelect(id: string): void;
	/** If given, a click or Enter opens an agent, and the arrow keys only move. */
	onOpen?(id: string): void;
}

/** Draws only the rows in view, and keeps focus on the tree itself, so that a row can leave without losing it. */
export function AgentTree({ activity, clock, now, filter = "", selectedId, onSelect, onOpen }: Props): ReactNode {
	const { agents } = activity;
	const [view, setView] = useKept<View>(
		"tree",
		useMemo(() => ({ collapsed: new Set(), filter }), [filter]),
	);
	const rows = useMemo(
		() => visibleRows(agents, view, (one) => (view.order ? WEIGHTS[view.order](one, clock) : 0)),
		[agents, view, clock],
	);
	const selectedAt = rows.findIndex(({ id }) => id === selectedId);
	const at = Math.max(selectedAt, 0);
	const [scroller, treeId, onPaper] = [useRef<HTMLDivElement>(null), useId(), useOnPaper()];
	const list = useVirtualizer({
		count: rows.length,
		getScrollElement: () => scroller.current,
		estimateSize: () => ROW_HEIGHT,
		getItemKey: useCallback((index: number) => rows[index]?.id ?? index, [rows]),
		overscan: 12,
		// A screen reader needs the current row to exist, even when it is scrolled away.
		rangeExtractor: (range) => [...new Set([...defaultRangeExtractor(range), at])].sort((a, b) => a - b),
	});
	// biome-ignore lint/correctness/useExhaustiveDependencies: a row that new agents push down must not pull the reader along
	useEffect(() => void list.scrollToIndex(at), [selectedId]);
	if (onPaper) return <PaperTree activity={activity} clock={clock} />;

	const apply = (action: KeyAction, opens: boolean): void => {
		const id = "select" in action ? action.select : action.toggle;
		onSelect(id);
		if (opens && onOpen) onOpen(id);
		else if ("toggle" in action) {
			const collapsed = new Set(view.collapsed);
			if (!collapsed.delete(id)) collapsed.add(id);
			setView({ ...view, collapsed });
		}
	};
	const onKeyDown = (event: KeyboardEvent): void => {
		const action = event.ctrlKey || event.metaKey || event.altKey ? undefined : actionFor(event.key, rows, at);
		if (!action) return;
		event.preventDefault();
		apply(action, event.key === "Enter");
	};
	const onClick = (id: string, { target }: MouseEvent): void => {
		const toggles = (target as Element).closest(".twisty svg") !== null;
		apply(toggles ? { toggle: id } : { select: id }, !toggles);
	};
	const tools = (agents.size >= TOOLS_FROM_AGENTS || filter) && (
		<TreeTools agents={agents} view={view} onChange={setView} />
	);
	const heading = (order: Order, title: string): ReactNode => (
		<SortButton
			title={title}
			direction={view.order === order ? "descending" : undefined}
			onPress={() => setView({ ...view, order: view.order === order ? undefined : order })}
		/>
	);

	return (
		<TreeFrame activity={activity} clock={clock} tools={tools} heading={agents.size > 2 ? heading : undefined}>
			<div
				ref={scroller}
				className="tree"
				role="tree"
				aria-label="Agent tree"
				aria-activedescendant={rows[at] && treeId + at}
				data-has-selection={selectedAt >= 0}
				tabIndex={0}
				hidden={rows.length === 0}
				onKeyDown={onKeyDown}
			>
				<div role="none" style={{ height: list.getTotalSize() }}>
					{list.getVirtualItems().map(({ index, start }) => {
						const row = rows[index] as Row;
						return (
							// biome-ignore lint/a11y/useKeyWithClickEvents lint/a11y/useFocusableInteractive: the tree holds the focus and takes the keys
							<div
								key={row.id}
								id={treeId + index}
								className="row"
								role="treeitem"
								aria-level={row.activity.agent.depth + 1}
								aria-posinset={row.position}
								aria-setsize={row.siblings}
								aria-expanded={row.expanded}
								aria-selected={index === selectedAt}
								data-current={index === at}
								data-index={index}
								ref={list.measureElement}
								style={{ top: start }}
								onClick={(event) => onClick(row.id, event)}
							>
								<Cells activity={row.activity} clock={clock} now={now} folds={row.expanded !== undefined} />
							</div>
						);
					})}
				</div>
			</div>
			{rows.length === 0 && <p className="no-rows">No agent matches.</p>}
		</TreeFrame>
	);
}
